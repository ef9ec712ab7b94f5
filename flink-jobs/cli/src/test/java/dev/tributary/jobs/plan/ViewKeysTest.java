package dev.tributary.jobs.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.operators.source.ForeignKey;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.change.ViewOrigin;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Notation;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Where the key from {@code visit.person_id} to {@code person.id} leads once views are loaded in those tables' places. */
class ViewKeysTest {
    private static final ForeignKey DECLARED = new ForeignKey(id("visit"), "person_id", id("person"), "id");
    private static final SourceSchema PATIENT = view("patient", true, "mrn=person.id");
    private static final SourceSchema ENCOUNTER = view("encounter", true, "id=visit.id", "subject=visit.person_id");

    @Test
    void aKeyFollowsTheColumnsThatViewsPassOn() {
        assertThat(carried(PATIENT, ENCOUNTER))
                .containsExactly(new ForeignKey(id("encounter"), "subject", id("patient"), "mrn"));
    }

    @Test
    void aViewRefersToATableThatIsLoadedItself() {
        assertThat(carried(SourceSchema.of(id("person"), List.of(column("id", true)), null), ENCOUNTER))
                .containsExactly(new ForeignKey(id("encounter"), "subject", id("person"), "id"));
    }

    @Test
    void aComputedColumnRefersToNothing() {
        assertThat(carried(PATIENT, view("encounter", false, "id=visit.id", "subject=visit.person_id")))
                .isEmpty();
    }

    @Test
    void aViewIsNotReferredToByAColumnThatIsNotItsKey() {
        assertThat(carried(view("name", true, "id=person_name.id", "owner=person.id"), ENCOUNTER))
                .isEmpty();
    }

    private static List<ForeignKey> carried(SourceSchema... loaded) {
        List<Mapping> mappings = Stream.of(loaded)
                .map(schema -> new Mapping(
                        schema,
                        1,
                        schema.table().name(),
                        schema.columns().stream()
                                .map(column -> new Binding(0, column.name(), column.type(), Map.of(), List.of()))
                                .toList(),
                        false))
                .toList();
        return ViewKeys.of(new Catalog(1, List.of(), mappings, List.of()), List.of(DECLARED));
    }

    /** Each column is written {@code name=table.column}, and the first is the key. */
    private static SourceSchema view(String name, boolean unchanged, String... columns) {
        List<String[]> parts =
                Stream.of(columns).map(column -> column.split("[=.]")).toList();
        List<ViewOrigin.Lineage> lineage = parts.stream()
                .map(part -> new ViewOrigin.Lineage(List.of(new ViewOrigin.Input(id(part[1]), part[2])), unchanged))
                .toList();
        return SourceSchema.of(
                        id(name),
                        parts.stream()
                                .map(part -> column(part[0], parts.indexOf(part) == 0))
                                .toList(),
                        null)
                .ofView(new ViewOrigin(name, List.of(), List.of(), lineage, List.of(), List.of()));
    }

    private static SourceColumn column(String name, boolean key) {
        SourceColumn.Role role = key ? SourceColumn.Role.KEY : SourceColumn.Role.VALUE;
        return new SourceColumn(name, ColumnType.INTEGER, Notation.CANONICAL, role, "");
    }

    private static TableId id(String table) {
        return new TableId("mrs", table);
    }
}
