package dev.tributary.operators.match;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.operators.ontology.BuiltIn;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.TableId;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Notation;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class RankingTest {
    private static final Ontology ONTOLOGY = new Ontology(BuiltIn.concepts(List.of()), List.of());

    @Test
    void aColumnWithoutValuesGetsItsCandidatesByItsDescription() {
        Sample source = new Sample("shop.orders")
                .key("id")
                .numbers("freight", 1, 90)
                .numbers("discount", 0, 20)
                .words("colour", "red", "blue");
        DescribedTable model = model("sale", "", column("ship_amt", ColumnType.NUMERIC, "What the freight cost"));

        assertThat(rank(List.of(source), model).sourcesFor(model.id(), "ship_amt", 3))
                .extracting(ColumnRanking.Candidate::column)
                .containsExactly("freight");
    }

    @Test
    void aTablesDescriptionDecidesBetweenEqualColumns() {
        Sample invoices = new Sample("shop.invoices").words("status", "open", "paid");
        DescribedTable vans = model("a", "Vans that are on the road", column("status", ColumnType.TEXT, ""));
        DescribedTable bills = model("b", "The bills that were sent", column("status", ColumnType.TEXT, ""));

        assertThat(rank(List.of(invoices), vans, bills).targetsFor(new TableId("shop", "invoices"), "status", 5))
                .extracting(candidate -> candidate.table().name())
                .containsExactly("b", "a");
    }

    @Test
    void anIdRefersToTheTableInWhichItsNameIsUnique() {
        Sample products = new Sample("shop.products").key("id").column("pid", ColumnType.INTEGER, row -> row + 500);
        Sample sales = new Sample("shop.sales").key("id").numbers("pid", 500, 540);
        DescribedTable model = model(
                "sale", "", column("payer_id", ColumnType.INTEGER, ""), column("item_id", ColumnType.INTEGER, ""));

        assertThat(rank(List.of(products, sales), model).targetsFor(new TableId("shop", "sales"), "pid", 1))
                .extracting(ColumnRanking.Candidate::column)
                .containsExactly("item_id");
    }

    @Test
    void referencesAndGluedWordsAreProposedAndNotAccepted() {
        Sample emr = new Sample("emr.form_encounter")
                .key("id")
                .numbers("pid", 1, 70)
                .numbers("provider_id", 1, 9)
                .column("encounter", ColumnType.INTEGER, row -> 5000 + row)
                .words("class_code", "AMB", "EMER");
        Sample synthetic = new Sample("syn.encounters")
                .column("Id", ColumnType.TEXT, row -> uuid("visit", row))
                .column("PATIENT", ColumnType.TEXT, row -> uuid("patient", row % 40))
                .column("PAYER", ColumnType.TEXT, row -> uuid("payer", row % 4))
                .column("PROVIDER", ColumnType.TEXT, row -> uuid("provider", row % 50))
                .words("ENCOUNTERCLASS", "ambulatory", "emergency", "wellness");

        assertThat(pairs(emr, synthetic))
                .contains(
                        "pid > PATIENT proposed",
                        "provider_id > PROVIDER proposed",
                        "class_code > ENCOUNTERCLASS proposed");
    }

    @Test
    void theOnlyTimeOfAnEventIsProposedForAPlainDate() {
        Sample feed = new Sample("lab.results")
                .column("collected_at", ColumnType.TIMESTAMP, row -> day(2025, row))
                .column("updated_at", ColumnType.TIMESTAMP, row -> day(2026, row));
        Sample emr = new Sample("emr.results").column("date", ColumnType.TIMESTAMP, row -> day(2020, row));

        assertThat(pairs(feed, emr)).containsExactly("collected_at > date proposed");
    }

    @Test
    void codesThatDifferByAPrefixAreProposed() {
        Sample prefixed = new Sample("a.parts").words("bin_location", "WH-A10", "WH-B20", "WH-C30");
        Sample plain =
                new Sample("b.parts").words("shelf_bin", "A10", "B20", "C30").words("waste_bin", "X1", "Y2");

        assertThat(pairs(prefixed, plain)).containsExactly("bin_location > shelf_bin proposed");
    }

    @Test
    void aShortNameIsProposedIfTheDigitsHaveOnePattern() {
        Sample brief = new Sample("a.staff").column("ss", ColumnType.TEXT, row -> "946-75-" + (1000 + row));
        Sample full = new Sample("b.staff").column("SSN", ColumnType.TEXT, row -> "999-12-" + (5000 + row));

        assertThat(pairs(brief, full)).containsExactly("ss > SSN proposed");
    }

    @Test
    void anIdIsNotProposedForACountOfItsThings() {
        Sample source = new Sample("a.sales").column("order_id", ColumnType.INTEGER, row -> 9000 + row);

        assertThat(pairs(source, new Sample("b.sales").column("orders", ColumnType.UNKNOWN, row -> null)))
                .isEmpty();
    }

    private static List<String> pairs(Sample source, Sample target) {
        return TableMatch.of(source.profile(), target.profile()).pairs().stream()
                .map(pair -> pair.source() + " > " + pair.target() + " " + pair.status())
                .toList();
    }

    private static ColumnRanking rank(List<Sample> sources, DescribedTable... targets) {
        return ColumnRanking.of(
                sources.stream()
                        .map(sample -> DescribedTable.of(sample.profile()))
                        .toList(),
                List.of(targets),
                ONTOLOGY);
    }

    private static DescribedTable model(String name, String description, SourceColumn... columns) {
        return DescribedTable.withoutValues(new TableId("model", name), description, List.of(columns), Map.of());
    }

    private static SourceColumn column(String name, ColumnType type, String comment) {
        return new SourceColumn(name, type, Notation.CANONICAL, SourceColumn.Role.VALUE, comment);
    }

    private static UUID uuid(String kind, int number) {
        return UUID.nameUUIDFromBytes((kind + number).getBytes(UTF_8));
    }

    private static String day(int year, int row) {
        return LocalDate.of(year, 1, 1).plusDays(row) + " 08:00:00";
    }
}
