package dev.tributary.jobs.plan;

import static java.util.stream.Collectors.joining;

import dev.tributary.operators.settings.DidYouMean;
import dev.tributary.operators.settings.YamlText;
import dev.tributary.operators.warehouse.postgres.star.Origins;
import dev.tributary.operators.warehouse.postgres.star.ReferenceSearch;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.ColumnSketch;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.rule.Modelling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** Finds the reasons why the rows of one source table would get the wrong row of a reference's target, or none. */
final class ReferenceCheck {
    private final Catalog catalog;
    private final Map<TableId, TableProfile> profiles;
    private final ReferenceSearch search;
    private final Modelling.Reference reference;
    private final Origins referring;
    private final Origins referred;
    private final String rule;

    /** Takes the latest profile of each source table. */
    ReferenceCheck(Catalog catalog, Map<TableId, TableProfile> profiles, ReferenceSearch search) {
        this.catalog = catalog;
        this.profiles = profiles;
        this.search = search;
        this.reference = search.reference();
        this.referring = Origins.of(catalog, search.table());
        this.referred = Origins.of(catalog, reference.table());
        this.rule = "The reference " + reference.column();
    }

    /** A note that the reference does not cover a source. That may be intended, so it is not an error. */
    Optional<String> note() {
        return applies() && search.place() == null && !reference.keys().isEmpty()
                ? Optional.of(rule + " of " + search.table() + " has no \"column\" for the rows of " + search.origin()
                        + ", so they refer to nothing.")
                : Optional.empty();
    }

    /** What is missing from the catalog, and so may come with a source's first file. */
    Optional<String> lack() {
        Optional<String> misnamed = misnamed(reference.sources(), referring, search.table())
                .or(() -> misnamed(reference.keys(), referred, reference.table()));
        if (misnamed.isPresent() || !applies() || note().isPresent()) {
            return misnamed;
        }
        if (search.place() == null) {
            return Optional.of(rule + " does not say where the rows of " + search.origin()
                    + " look: their schema has no "
                    + reference.table() + ". Name the table whose keys they hold, as in "
                    + sentTo(
                            search.origin().toString(),
                            declared()
                                    .map(TableProfile.Referent::table)
                                    .filter(referred.tables()::contains)
                                    .orElse(referred.in(search.origin().source())
                                            .get(0))
                                    .toString()));
        }
        if (search.keys().isEmpty()) {
            return Optional.of(rule + " looks for the rows of "
                    + search.origin().source() + " in " + search.place()
                    + ", which has no " + reference.table() + ". Name the source whose keys they hold, as in "
                    + sentTo(search.origin().source(), referred.tables().get(0).source()));
        }
        return search.keys().entrySet().stream()
                .filter(key -> !referred.fills(key.getKey(), key.getValue()))
                .findFirst()
                .map(key -> rule + " names " + reference.table() + "." + key.getValue() + ", which " + key.getKey()
                        + " does not fill. Pin its key to this column, or name a column for each source, as in "
                        + keyed(key.getKey(), "NAME"));
    }

    private Optional<String> misnamed(Map<String, String> byPlace, Origins origins, String table) {
        return byPlace.keySet().stream()
                .filter(place -> place.contains(".") && origins.in(place).isEmpty())
                .sorted()
                .findFirst()
                .map(place -> rule + " names \"" + place + "\", which is no schema or source table of " + table + "."
                        + DidYouMean.didYouMean(
                                place,
                                origins.tables().stream()
                                        .flatMap(Origins::places)
                                        .toList()));
    }

    /** What the source declares against it, or its samples show. */
    Optional<String> contradiction() {
        if (!applies() || search.keys().isEmpty()) {
            return Optional.empty();
        }
        Optional<TableProfile.Referent> declared = declared()
                .filter(referent -> search.keys().keySet().stream()
                        .anyMatch(
                                table -> table.source().equals(referent.table().source())));
        return eachKey(this::repeats)
                .or(() -> declared.isPresent() ? declared.flatMap(this::against) : eachKey(this::doubt));
    }

    private Optional<String> eachKey(BiFunction<TableId, String, Optional<String>> check) {
        return search.keys().entrySet().stream()
                .flatMap(key -> check.apply(key.getKey(), key.getValue()).stream())
                .findFirst();
    }

    /** {@link ModelCheck} looks at a column that holds generated numbers. */
    private boolean applies() {
        return referring.fills(search.origin(), reference.column())
                && !catalog.table(search.table()).orElseThrow().isNumbered(reference.column());
    }

    private Optional<TableProfile.Referent> declared() {
        return Optional.ofNullable(profiles.get(search.origin()))
                .flatMap(profile -> referring
                        .sourceColumn(search.origin(), reference.column())
                        .flatMap(profile::referent));
    }

    private Optional<String> against(TableProfile.Referent declared) {
        String lead = rule + " contradicts the foreign key of " + search.origin() + ", which names " + declared.table();
        String key = search.keys().get(declared.table());
        if (key == null || search.keys().size() > 1) {
            // A key may lead to a table that shares its own key with the target, as a person does with a patient.
            return Optional.of(lead + ". Write "
                            + sentTo(
                                    search.origin().toString(), declared.table().toString()))
                    .filter(message -> referred.tables().contains(declared.table()));
        }
        return Optional.ofNullable(declared.column())
                .flatMap(column -> referred.column(declared.table(), column))
                .filter(column -> !column.equals(key))
                .map(column ->
                        lead + " by " + column + " and not by " + key + ". Write " + keyed(declared.table(), column));
    }

    /** With no {@code column} and no foreign key, the target's key is only assumed. */
    private Optional<String> doubt(TableId target, String key) {
        TableProfile profile = profiles.get(target);
        Optional<String> own = referring.sourceColumn(search.origin(), reference.column());
        Optional<String> assumed = referred.sourceColumn(target, key);
        if (reference.key() != null
                || !reference.keys().isEmpty()
                || profile == null
                || own.isEmpty()
                || assumed.isEmpty()) {
            return Optional.empty();
        }
        KeyCandidates candidates = new KeyCandidates(profile);
        return candidates
                .namesake(own.get())
                .or(() -> candidates.rival(assumed.get(), profiles.keySet()))
                .flatMap(other -> referred.column(target, other))
                .filter(other -> !other.equals(key))
                .map(other ->
                        rule + " is in doubt: " + search.origin() + "." + own.get() + " may name " + target + " by "
                                + key + " or by " + other + ", and no foreign key says which. Name the column, as in "
                                + keyed(target, other));
    }

    private Optional<String> repeats(TableId target, String key) {
        TableProfile profile = profiles.get(target);
        if (profile == null
                || !search.within().isEmpty()
                || catalog.table(reference.table()).orElseThrow().grouping().consolidation() != null) {
            return Optional.empty();
        }
        for (Mapping mapping : catalog.mappingsOf(target)) {
            for (int i = 0;
                    mapping.schema().id() == profile.schema().id()
                            && i < profile.columns().size();
                    i++) {
                ColumnSketch sketch = profile.columns().get(i);
                if (mapping.bindings().get(i).column().equals(key)
                        && mapping.schema().columns().get(i).role() != SourceColumn.Role.KEY
                        && mapping.bindings().get(i).missing().isEmpty()
                        && sketch.distinct() < sketch.present()) {
                    return Optional.of(rule + " is refused: values of " + key + " repeat in " + target
                            + ", so one names many rows. Refer to a column that is unique, list the columns that tell those rows"
                            + " apart under \"within\" or, if they are copies of one row, give " + reference.table()
                            + " \"dedupe: " + key + "\".");
                }
            }
        }
        return Optional.empty();
    }

    private String sentTo(String from, String to) {
        return "{table: " + YamlText.scalar(reference.table()) + ", source: {" + YamlText.scalar(from) + ": "
                + YamlText.scalar(to) + "}}.";
    }

    /** The reference with a column for one source. A source that it left out would refer to nothing, so all are listed. */
    private String keyed(TableId target, String column) {
        List<String> sources =
                referred.tables().stream().map(TableId::source).distinct().toList();
        String columns = sources.size() == 1
                ? YamlText.scalar(column)
                : sources.stream()
                        .map(source -> YamlText.scalar(source) + ": "
                                + YamlText.scalar(
                                        source.equals(target.source())
                                                ? column
                                                : referred
                                                        .key(referred.in(source).get(0))
                                                        .stream()
                                                        .findFirst()
                                                        .orElse("NAME")))
                        .collect(joining(", ", "{", "}"));
        return "{table: " + YamlText.scalar(reference.table()) + ", column: " + columns + "}.";
    }
}
