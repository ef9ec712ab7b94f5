package dev.tributary.jobs.ddl;

import com.google.common.base.Ascii;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.state.rule.DeclaredReference;
import dev.tributary.state.value.ColumnType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.statement.ReferentialAction;
import net.sf.jsqlparser.statement.create.table.CheckConstraint;
import net.sf.jsqlparser.statement.create.table.ColumnDefinition;
import net.sf.jsqlparser.statement.create.table.ColumnOption;
import net.sf.jsqlparser.statement.create.table.ForeignKeyIndex;
import net.sf.jsqlparser.statement.create.table.ForeignKeyReference;
import net.sf.jsqlparser.statement.create.table.Index;
import org.jspecify.annotations.Nullable;

/** Enters the columns and constraints that the parser has found in a table's draft. */
final class TableElements {
    static final String DEFAULTS =
            "A default is not applied. Use \"derive\" or \"fill\" for a value, and \"generate: true\" for a number.";
    private static final String CHECKS =
            "A CHECK or EXCLUDE constraint is not enforced. State it with rules such as \"min\", \"allowed\" and \"filter\".";
    private static final String ACTIONS =
            "ON DELETE and ON UPDATE actions are not carried out. A row whose parent goes waits in quarantine.";

    /** The parser leaves some options of a column as words. */
    private static final Pattern OPTION = Pattern.compile(
            "\\G ?(?:(?<idle>constraint (?:\"[^\"]*\"|\\S+)|null|(?:not )?deferrable|initially \\w+|(?:storage|compression) \\w+)|(?<required>not null)|(?<primary>primary key)"
                    + "|(?<unique>unique)|(?<check>check \\(\\))|(?<computed>generated always as \\(\\)(?: stored| virtual)?)|collate \\S+)(?= |$)");

    private final TableDraft table;
    private final DdlReport report;

    TableElements(TableDraft table, DdlReport report) {
        this.table = table;
        this.report = report;
    }

    /** A name as PostgreSQL reads it: in lower case, unless it is quoted. */
    static String identifier(String written) {
        return written.length() > 1 && written.startsWith("\"")
                ? written.substring(1, written.length() - 1).replace("\"\"", "\"")
                : Ascii.toLowerCase(written);
    }

    private static List<String> identifiers(@Nullable List<String> written) {
        return written == null
                ? List.of()
                : written.stream().map(TableElements::identifier).toList();
    }

    void column(ColumnDefinition definition, OtherObjects others, FileLine place) {
        String name = identifier(definition.getColumnName());
        String written = String.valueOf(definition.getColDataType());
        Optional<ColumnType> type = SqlTypes.of(others.baseOf(written));
        if (type.isEmpty()) {
            report.error(
                    place,
                    "Column " + name + " has the type " + written
                            + ", which a model cannot have. Use one of PostgreSQL's usual types, such as text.");
        }
        if (table.types.put(name, type.orElse(ColumnType.UNKNOWN)) != null) {
            report.error(place, "Table " + table.name + " has column " + name + " twice.");
        }
        table.columnPlaces.put(name, place);
        if (Ascii.toLowerCase(written).contains("serial")) {
            table.required.add(name);
            report.unheeded(place, DEFAULTS);
        }
        StringJoiner words = new StringJoiner(" ");
        for (ColumnOption option : optionsOf(definition)) {
            switch (option.getKind()) {
                case REFERENCE -> reference(List.of(name), option.getForeignKeyReference(), place);
                case CONSTRAINT -> constraint(option.getConstraint(), List.of(name), place);
                case DEFAULT -> {
                    if (!(option.getDefaultExpression() instanceof NullValue)) {
                        report.unheeded(place, DEFAULTS);
                    }
                }
                case IDENTITY -> {
                    table.required.add(name);
                    report.unheeded(place, DEFAULTS);
                }
                default ->
                    option.getTokens()
                            .forEach(token -> words.add(token.startsWith("(") ? "()" : Ascii.toLowerCase(token)));
            }
        }
        options(name, words.toString(), place);
    }

    /** The parser makes options only if it has understood at least one. */
    private static List<ColumnOption> optionsOf(ColumnDefinition definition) {
        if (definition.getColumnOptions() != null) {
            return definition.getColumnOptions();
        }
        return definition.getColumnSpecs() == null ? List.of() : List.of(ColumnOption.raw(definition.getColumnSpecs()));
    }

    private void options(String column, String words, FileLine place) {
        Matcher option = OPTION.matcher(words);
        int end = 0;
        while (option.find()) {
            end = option.end();
            if (option.group("required") != null) {
                table.required.add(column);
            } else if (option.group("primary") != null || option.group("unique") != null) {
                key(List.of(column), option.group("primary") != null, place);
            } else if (option.group("check") != null) {
                report.unheeded(place, CHECKS);
            } else if (option.group("computed") != null) {
                report.unheeded(place, "A generated column's expression is not worked out. Put it under \"derive\".");
            } else if (option.group("idle") == null) {
                report.unheeded(place, "A collation is not applied. The column gets the warehouse's own.");
            }
        }
        if (end < words.length()) {
            report.error(
                    place,
                    "Cannot read \"" + words.substring(end).strip() + "\" in the definition of column " + column + ".");
        }
    }

    void constraint(Index constraint, FileLine place) {
        constraint(
                constraint,
                constraint.getColumns() == null
                        ? List.of()
                        : identifiers(constraint.getColumns().stream()
                                .map(Index.ColumnParams::getColumnName)
                                .toList()),
                place);
    }

    private void constraint(Index constraint, List<String> columns, FileLine place) {
        if (constraint instanceof ForeignKeyIndex foreign) {
            reference(columns, foreign.getReference(), place);
        } else if (constraint instanceof CheckConstraint || constraint.getKind() == Index.Kind.EXCLUDE) {
            report.unheeded(place, CHECKS);
        } else if (Boolean.FALSE.equals(constraint.getNullsDistinct())) {
            report.error(place, "A model cannot have NULLS NOT DISTINCT. Remove it, or make the columns NOT NULL.");
        } else if (constraint.getKind() == Index.Kind.PRIMARY_KEY || constraint.getKind() == Index.Kind.UNIQUE) {
            key(columns, constraint.getKind() == Index.Kind.PRIMARY_KEY, place);
        } else {
            report.error(place, "Cannot read \"" + constraint + "\" as a column or a constraint of PostgreSQL.");
        }
    }

    void key(List<String> columns, boolean primary, FileLine place) {
        if (columns.isEmpty() || Set.copyOf(columns).size() < columns.size()) {
            report.error(place, "A key must list its columns, each once.");
            return;
        }
        if (primary && !table.primaryKey.isEmpty()) {
            report.error(place, "Table " + table.name + " has a second primary key. Make one of them UNIQUE.");
        } else if (primary) {
            table.primaryKey = columns;
        }
        table.keys.putIfAbsent(columns, place);
    }

    private void reference(List<String> columns, ForeignKeyReference target, FileLine place) {
        if (target.getMatchType() != null
                && target.getMatchType() != ForeignKeyReference.MatchType.SIMPLE
                && columns.size() > 1) {
            report.error(
                    place,
                    "A model cannot have MATCH " + target.getMatchType()
                            + ". Remove it, or make the columns NOT NULL.");
        }
        if (target.getReferentialActions().stream()
                .map(ReferentialAction::getAction)
                .anyMatch(action ->
                        action != ReferentialAction.Action.NO_ACTION && action != ReferentialAction.Action.RESTRICT)) {
            report.unheeded(place, ACTIONS);
        }
        table.references.put(
                new DeclaredReference(
                        columns,
                        identifier(target.getTable().getName()),
                        identifiers(target.getReferencedColumnNames())),
                place);
    }
}
