package dev.tributary.operators.match;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.SearchLimits;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.rule.ColumnRule;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A warehouse column, with the source columns behind it. */
final class MergedColumn {
    private static final SearchLimits LIMITS = MatchParameters.DEFAULT.limits();

    private final Ontology ontology;
    private final Separations separations;
    private final Function<TableId, Optional<TableId>> twins;
    private final Set<String> labels = new LinkedHashSet<>();
    private final Set<TableId> tables = new HashSet<>();
    private final Map<Long, Map<String, String>> translations = new HashMap<>();
    private final Map<TableId, Map<String, String>> lastTranslations = new HashMap<>();
    private final String name;
    private final Name parsed;
    private final @Nullable ColumnRule rule;
    private final List<ProfiledColumn> members = new ArrayList<>();
    private final List<ProfiledColumn> conformed = new ArrayList<>();
    private final List<ProfiledColumn> witnesses = new ArrayList<>();
    private final Map<List<String>, ProfiledColumn> spellings = new LinkedHashMap<>();
    private final SetMultimap<TableId, String> pinnedLineages = HashMultimap.create();
    private ColumnType type = ColumnType.UNKNOWN;
    private boolean identifier;
    private boolean published;
    private boolean zoneless;
    private @Nullable DeclaredColumn declared;

    /** Null unless the model has this column. It stands before the members, but is none of them. */
    private @Nullable ProfiledColumn declaration;

    MergedColumn(
            String name,
            @Nullable ColumnRule rule,
            Ontology ontology,
            Function<TableId, Optional<TableId>> twins,
            Separations separations) {
        this.twins = twins;
        this.separations = separations;
        this.name = name;
        this.parsed = Name.of(name, ontology);
        this.rule = rule;
        this.ontology = ontology;
        if (pinnedName() != null) {
            labels.add(parsed.key());
        }
    }

    /** Makes it a column of the model, whose type no member changes. */
    void declare(ProfiledColumn column, DeclaredColumn declared) {
        declaration = column;
        type = declared.incomingType();
        this.declared = declared;
        identifier = column.identifier();
        published = true;
        column.labels(ontology).forEach(labels::add);
        spellings.put(column.spelling(), column);
    }

    boolean declared() {
        return declaration != null;
    }

    void add(ProfiledColumn column, boolean pinned) {
        if (pinned) {
            pinnedLineages.put(column.table(), column.source().lineage());
        }
        Map<String, String> translation = translation(column);
        ProfiledColumn mapped = conform(column);
        if (!translation.isEmpty()) {
            translations.put(column.profile().schema().id(), translation);
            lastTranslations.put(column.table(), translation);
        }
        tables.add(column.table());
        column.labels(ontology).forEach(labels::add);
        ColumnType widened = TypeBridge.widen(type, conformed, mapped);
        conformed.add(mapped);
        identifier = (members.isEmpty() && !declared()) ? column.identifier() : identifier;
        members.add(column);
        boolean news =
                spellings.putIfAbsent(column.spelling(), column) == null && spellings.size() <= LIMITS.comparedNames();

        boolean blind = witnesses.stream().noneMatch(witness -> witness.values().distinct() > 1);
        if (witnesses.size() < LIMITS.comparedValues()
                || witnesses.stream().noneMatch(witness -> witness.statedUnit().equals(mapped.statedUnit()))
                || news
                || blind
                || witnesses.stream()
                        .noneMatch(witness ->
                                witness.kind() == mapped.kind() && witness.lacksZone() == mapped.lacksZone())) {
            witnesses.add(mapped);
        }
        zoneless |= mapped.lacksZone();

        if (!declared()) {
            // Without a zone such times cannot be converted, and text keeps them as they are.
            type = widened.kind() == Kind.TIMESTAMPTZ && zoneless ? ColumnType.TEXT : widened;
        }
    }

    /** A column with its values as they would arrive here. */
    ProfiledColumn conform(ProfiledColumn column) {
        Map<String, String> translation = translation(column);
        return translation.isEmpty()
                ? column.under(ruleFor(column))
                : column.under(ruleFor(column).withValues(translation));
    }

    /**
     * What the ontology replaces in a column's values, unless a rule has its own replacements for that source. A
     * table keeps its replacements through a change of schema, whatever the new sample holds.
     */
    Map<String, String> translation(ProfiledColumn column) {
        if (members.isEmpty()
                || column.kind() != Kind.TEXT
                || !ruleFor(column).values().isEmpty()) {
            return Map.of();
        }
        if (tables.contains(column.table())) {
            return lastTranslations.getOrDefault(column.table(), Map.of());
        }
        Optional<Map<String, String>> ofTwin = twins.apply(column.table()).map(lastTranslations::get);
        if (ofTwin.isPresent()) {
            return ofTwin.get();
        }
        return Translation.certain(column.under(ruleFor(column)), conformed.get(0));
    }

    /** Whether a column, as it would arrive here, is in the coding of the members. */
    CodingCheck coding(ProfiledColumn arriving) {
        Optional<ProfiledColumn> scaled = UnitChanges.scaledAlike(arriving, this);
        if (scaled.isPresent()) {
            return CodingCheck.otherUnits(arriving.statedUnit(), scaled.get().statedUnit());
        }
        Optional<CodingCheck> objection =
                Optional.ofNullable(declaration).flatMap(stated -> Declarations.objection(arriving, stated, type));
        if (objection.isPresent() || witnesses.isEmpty()) {
            return objection.orElse(new CodingCheck(CodingCheck.Verdict.SAME, ""));
        }
        return witnesses.stream()
                .map(witness -> CodingCheck.of(arriving, witness))
                .min(Comparator.comparing(CodingCheck::verdict))
                .orElseThrow();
    }

    /** What is replaced in a member's values on their way here. */
    Map<String, String> replacements(ProfiledColumn member) {
        Map<String, String> translation =
                translations.get(member.profile().schema().id());
        if (translation != null) {
            return translation;
        }
        ScopedRule own = ruleFor(member);
        ProfiledColumn mapped = member.under(own);
        boolean amongDigits = mapped.kind() == Kind.BOOLEAN
                && (!declared() || type.kind() != Kind.BOOLEAN)
                && witnesses.stream().anyMatch(witness -> TypeBridge.truthAndDigits(witness, mapped));
        return amongDigits ? TypeBridge.toDigits(member, own.values()) : own.values();
    }

    /** Lets the ontology learn from the name of a column that is about to be added. */
    void teach(ProfiledColumn column) {
        // A source may rename a column to correct its name, or to swap two.
        if (!members.isEmpty() && (column.source().lineage().isEmpty() || !fedBy(column.table()))) {
            Synonyms.learn(column.name(), firstMember().name(), ontology);
        }
    }

    /** Whether a column that no pin lists may be accepted here. Under a {@code from}, it must have this very name. */
    boolean admits(ProfiledColumn column) {
        return !refuses(column)
                && (Pins.sameName(column.source().name(), name)
                        || (pinnedName() == null && Declarations.joinsSurely(column, declared)));
    }

    /** Whether a person has rejected merging the column with this one. */
    boolean refuses(ProfiledColumn column) {
        return Stream.concat(Stream.ofNullable(declaration), members.stream())
                .anyMatch(member -> separations.between(column, member));
    }

    /** What its rule does to a source column. A key that names the column follows it through a rename. */
    ScopedRule ruleFor(ProfiledColumn column) {
        if (rule == null) {
            return ScopedRule.NONE;
        }
        String lineage = column.source().lineage();
        Stream<ProfiledColumn> renamed = members.stream()
                .filter(member -> !lineage.isEmpty()
                        && member.source().lineage().equals(lineage)
                        && member.table().equals(column.table()));
        return ScopedRule.of(rule, Stream.concat(Stream.of(column), renamed).toList());
    }

    /** Takes what a catalog said of it, which holds from then on. */
    void publish(TargetColumn column) {
        type = column.type();
        identifier = column.identifier();
        published = true;
    }

    /** Whether it may still become a proposal: no catalog has shown it, and no rule asks for its name. */
    boolean provisional() {
        return !published && rule == null;
    }

    TargetColumn target() {
        return new TargetColumn(name, rule != null && rule.type() != null ? rule.type() : type, identifier);
    }

    String name() {
        return name;
    }

    /** Its name if the user chose it, which then counts as one of its members' names. */
    @Nullable
    Name pinnedName() {
        return rule != null && !rule.from().isEmpty() ? parsed : null;
    }

    @Nullable
    ColumnRule rule() {
        return rule;
    }

    List<ProfiledColumn> members() {
        return members;
    }

    /** Whether a column of this table has gone here. */
    boolean fedBy(TableId table) {
        return tables.contains(table);
    }

    Set<String> pinnedLineages(TableId table) {
        return pinnedLineages.get(table);
    }

    /** A few of its source columns, with its rule applied, whose values a candidate's are compared with. */
    List<ProfiledColumn> comparedMembers() {
        return witnesses.isEmpty() && declaration != null ? List.of(declaration) : witnesses;
    }

    /** The members as they arrive here. */
    List<ProfiledColumn> conformed() {
        return conformed;
    }

    /** The {@link ProfiledColumn#labels} of its members. */
    Set<String> labels() {
        return labels;
    }

    /** The members whose names a column's is compared with: its namesake, or else the first few. */
    Collection<ProfiledColumn> spellingsFor(ProfiledColumn column) {
        ProfiledColumn namesake = spellings.get(column.spelling());
        return namesake != null && !column.name().positional()
                ? List.of(namesake)
                : spellings.values().stream().limit(LIMITS.comparedNames()).toList();
    }

    /** One member for each of its names. */
    Collection<ProfiledColumn> spellings() {
        return spellings.values();
    }

    /** The column that founded it, which may be the model's. */
    ProfiledColumn firstMember() {
        return declaration != null ? declaration : members.get(0);
    }
}
