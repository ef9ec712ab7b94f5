package dev.tributary.jobs.ddl;

import com.google.common.base.Strings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a dump has beside its tables, and later statements refer to: views, partitions, enums and domains. */
final class OtherObjects {
    /** A name, perhaps with its schema's. The group is the name alone. */
    static final String NAME = "(?:(?:\"[^\"]*\"|[^\\s\".(]+)\\.)?(\"[^\"]*\"|[^\\s\".(\\[]++)";

    private static final String TYPES =
            "An enum is text, and a domain has its base type. State their rules with \"allowed\", \"min\" and the like.";
    private static final Pattern TYPE = Pattern.compile(NAME + "(\\[])?");

    private final Set<String> relations = new HashSet<>();
    private final Map<String, String> baseTypes = new HashMap<>();
    private final DdlReport report;

    OtherObjects(DdlReport report) {
        this.report = report;
    }

    /** Whether the statement makes one of them. A partition leaves {@code tables}, because its rows are its parent's. */
    boolean read(DdlStatement statement, Map<String, TableDraft> tables) {
        Optional<MatchResult> view = statement.match("create (?:or replace )?(?:materialized )?view " + NAME);
        Optional<MatchResult> partition = statement
                .match("alter table (?:only )?\\S+ attach partition " + NAME)
                .or(() -> statement.match("create table (?:if not exists )?" + NAME + " partition of"));
        Optional<MatchResult> type = statement
                .match("create type " + NAME + " as enum()")
                .or(() -> statement.match("create domain " + NAME
                        + " (?:as )?(.+?)(?: (?:constraint|check|default|not|null|collate)\\b|$)"));
        view.ifPresent(found -> {
            relations.add(TableElements.identifier(found.group(1)));
            report.unheeded(statement.place(), DdlReport.OTHER_THINGS);
        });
        partition.map(found -> TableElements.identifier(found.group(1))).ifPresent(name -> {
            relations.add(name);
            tables.remove(name);
            report.unheeded(statement.place(), DdlReport.LAYOUT);
        });
        type.ifPresent(found -> {
            baseTypes.put(
                    TableElements.identifier(found.group(1)), found.group(2).isEmpty() ? "text" : found.group(2));
            report.unheeded(statement.place(), TYPES);
        });
        return view.or(() -> partition).or(() -> type).isPresent();
    }

    /** Whether it is a view or a partition. */
    boolean has(String relation) {
        return relations.contains(relation);
    }

    /** A type as it is written, or what it stands for if it is an enum or a domain. */
    String baseOf(String written) {
        Matcher type = TYPE.matcher(written);
        String base = type.matches() ? baseTypes.get(TableElements.identifier(type.group(1))) : null;
        return base == null ? written : base + Strings.nullToEmpty(type.group(2));
    }
}
