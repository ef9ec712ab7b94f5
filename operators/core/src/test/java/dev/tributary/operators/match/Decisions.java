package dev.tributary.operators.match;

import dev.tributary.state.commit.Committable;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.mapping.LearnedTerm;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.ColumnRule;
import dev.tributary.state.rule.Optimization;
import dev.tributary.state.rule.Revision;
import dev.tributary.state.rule.Rules;
import dev.tributary.state.rule.TableRule;
import dev.tributary.state.serializer.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A dictionary, and short ways to ask what it has decided. */
final class Decisions {
    private Dictionary dictionary;
    private final Map<Long, TableProfile> profiles = new HashMap<>();

    Decisions(TableRule... rules) {
        this(new Rules(List.of(), List.of(rules), List.of()));
    }

    Decisions(Rules rules) {
        dictionary = new Dictionary(new Revision(1, rules));
    }

    /** Rules for one column of a table. */
    static TableRule pin(String table, String column, String... from) {
        return rule(table, new ColumnRule(column, List.of(from), null, Map.of(), Map.of()));
    }

    static TableRule rule(String table, ColumnRule column) {
        return new TableRule(table, List.of(), List.of(column), Optimization.NONE);
    }

    /** Admits the samples together. */
    Decisions admit(Sample... samples) {
        List<TableProfile> arrivals = Stream.of(samples).map(Sample::profile).toList();
        arrivals.forEach(profile -> profiles.putIfAbsent(profile.schema().id(), profile));
        dictionary.admit(arrivals);
        return this;
    }

    Decisions revise(TableRule... rules) {
        return revise(new Rules(List.of(), List.of(rules), List.of()));
    }

    Decisions revise(Rules next) {
        return reviseThrough(List.of(next));
    }

    /** Hands over several revisions together. */
    Decisions reviseThrough(List<Rules> all) {
        List<Revision> revisions = new ArrayList<>();
        all.forEach(rules -> revisions.add(new Revision(dictionary.revision().number() + revisions.size() + 1, rules)));
        dictionary.revise(revisions, List.of());
        return this;
    }

    /** Goes on from nothing but what a checkpoint holds. */
    Decisions restore() {
        Committable.Decided decided = new Committable.Decided(catalog(), List.copyOf(profiles.values()), learned());
        String stored = Json.write(new Published(dictionary.revision(), decided));
        dictionary = Json.read(stored, Published.class).restore();
        return this;
    }

    /** Starts on its catalog as if a release of format 1 had accepted what is pinned, and returns what is parted. */
    List<StoredMatchReview.Parted> upgrade() {
        String stored =
                Json.write(catalog()).replace("\"PINNED\"", "\"ACCEPTED\"").replace("\"format\":2", "\"format\":1");
        List<TableProfile> survey = List.copyOf(profiles.values());
        dictionary = new Published(
                        new Revision(1, new Rules(List.of(), List.of(), List.of())),
                        new Committable.Decided(Json.read(stored, Catalog.class), survey, learned()))
                .restore();
        dictionary.revise(List.of(), survey);
        return dictionary.parted();
    }

    Catalog catalog() {
        return dictionary.catalog();
    }

    List<Suggestion> suggestions(Suggestion.Kind kind) {
        return dictionary.suggestions().stream()
                .filter(each -> each.kind() == kind)
                .toList();
    }

    /** Each as its warehouse table and source table, and a question mark if it is a guess. */
    List<String> merges() {
        return dictionary.merges().stream()
                .map(each -> each.table() + " < " + each.source() + (each.guess() ? "?" : ""))
                .toList();
    }

    List<RuleObjection> objections() {
        return dictionary.objections();
    }

    List<LearnedTerm> learned() {
        return dictionary.ontology().learned();
    }

    Decision of(Sample sample) {
        long id = sample.profile().schema().id();
        return catalog().decisions().stream()
                .filter(decision -> decision.schemaId() == id)
                .findFirst()
                .orElseThrow();
    }

    Decision.Placement of(Sample sample, String column) {
        return of(sample).columns().stream()
                .filter(placement -> placement.source().equals(column))
                .findFirst()
                .orElseThrow();
    }

    /** The warehouse column of each of the sample's columns. */
    List<String> columns(Sample sample) {
        return of(sample).columns().stream().map(Decision.Placement::column).toList();
    }

    /** Each column of a warehouse table, with its type. */
    List<String> table(String name) {
        return catalog().table(name).orElseThrow().columns().stream()
                .map(column -> column.name() + " " + column.type().sql())
                .toList();
    }

    List<String> tables() {
        return catalog().tables().stream().map(TargetTable::name).toList();
    }
}
