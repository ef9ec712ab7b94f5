package dev.tributary.operators.match;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.mapping.Decision.Placement;
import dev.tributary.state.mapping.Scores;
import dev.tributary.state.mapping.TableProfile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One schema's decision while a revision works on it. A column without a placement is <em>open</em>: it is decided again. */
final class DraftEntry {
    private final TableProfile profile;
    private final List<ProfiledColumn> columns;
    private final Map<Integer, Placement> placements = new TreeMap<>();
    private final Map<Integer, ColumnPlacer.Parting> partings = new HashMap<>();
    private String target;
    private @Nullable Scores scores;
    private String why;

    DraftEntry(TableProfile profile, Decision decision, Ontology ontology) {
        this.profile = profile;
        this.columns = ProfiledColumn.of(profile, ontology);
        this.target = decision.target();
        this.scores = decision.scores();
        this.why = decision.why();
        decision.columns().forEach(placement -> placements.put(placements.size(), placement));
    }

    /** The same decision for the schema under other masks. The columns whose masks differ are open. */
    DraftEntry remasked(TableProfile masked, Ontology ontology) {
        Decision bare = new Decision(masked.schema().id(), table(), target, scores, why, List.of());
        DraftEntry entry = new DraftEntry(masked, bare, ontology);
        placements.forEach((index, placement) -> {
            String name = schema().columns().get(index).name();
            if (masked.schema().masked().hashed().contains(name)
                            == schema().masked().hashed().contains(name)
                    && masked.schema().columnNames().contains(name)) {
                entry.placements.put(masked.schema().columnNames().indexOf(name), placement);
            }
        });
        return entry;
    }

    TableProfile profile() {
        return profile;
    }

    SourceSchema schema() {
        return profile.schema();
    }

    TableId table() {
        return profile.schema().table();
    }

    List<ProfiledColumn> columns() {
        return columns;
    }

    /** By the column's index, for those that are not open. It may be changed. */
    Map<Integer, Placement> placements() {
        return placements;
    }

    /** By the column's index, for the open columns that must not return to where they were. It may be changed. */
    Map<Integer, ColumnPlacer.Parting> partings() {
        return partings;
    }

    String target() {
        return target;
    }

    void retarget(String table) {
        target = table;
    }

    void explain(@Nullable Scores newScores, String newWhy) {
        scores = newScores;
        why = newWhy;
    }

    /** The same decision with another reason. */
    void explain(String newWhy) {
        why = newWhy;
    }

    /** Enters the columns that are not open in a node, and returns it. Their names teach the ontology as they did at first. */
    DataNode join(DataNodes nodes) {
        return join(nodes, index -> true);
    }

    /** The same for only some of those columns. */
    DataNode join(DataNodes nodes, IntPredicate wanted) {
        DataNode node = nodes.named(target).orElseGet(() -> nodes.found(target));
        Maps.filterKeys(placements, wanted::test).forEach((index, placement) -> {
            MergedColumn slot =
                    node.slot(placement.column()).orElseGet(() -> node.append(placement.column(), nodes.ontology()));
            slot.teach(columns.get(index));
            slot.add(columns.get(index), placement.status() == Decision.Status.PINNED);
        });
        node.join(table(), columns);
        return node;
    }

    /** No column may be open. */
    Decision decision() {
        List<Placement> all = columns.stream()
                .map(column -> requireNonNull(placements.get(column.index())))
                .toList();
        return new Decision(schema().id(), table(), target, scores, why, all);
    }
}
