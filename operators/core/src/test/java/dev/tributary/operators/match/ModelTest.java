package dev.tributary.operators.match;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import dev.tributary.state.commit.Committable;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.rule.Modelling;
import dev.tributary.state.rule.Optimization;
import dev.tributary.state.rule.Revision;
import dev.tributary.state.rule.Rules;
import dev.tributary.state.rule.TableRule;
import dev.tributary.state.value.ColumnType;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Source tables and their columns find their places in a model, or are left out. */
class ModelTest {
    private static final TableProfile NORTH = patients("north.patients")
            .words("gender", "M", "F")
            .numbers("shoe", 30, 48)
            .profile();
    private static final TableProfile LOG =
            new Sample("north.log").key("id").words("level", "warn", "info").profile();

    private static Sample patients(String table) {
        return new Sample(table)
                .key("id")
                .words("last_name", "Abel", "Baker", "Clark", "Doyle")
                .column("dob", ColumnType.DATE, row -> LocalDate.of(1950, 1, 1).plusDays(97L * row));
    }

    private static DeclaredColumn column(String name, ColumnType type) {
        return new DeclaredColumn(name, type, false, "", false, null);
    }

    private static TableRule table(String name, List<String> from, DeclaredColumn... columns) {
        return new TableRule(name, from, List.of(), Optimization.NONE)
                .declaring(
                        new DeclaredTable(name, "", List.of(columns), List.of(), List.of(), List.of(), Map.of()),
                        Modelling.PLAIN);
    }

    private static TableRule patient(DeclaredColumn last, String... from) {
        return table(
                "patient",
                List.of(from),
                column("family_name", ColumnType.TEXT),
                column("birth_date", ColumnType.DATE),
                last);
    }

    private static Revision revision(int number, TableRule... tables) {
        return new Revision(number, new Rules(List.of("north", "south"), List.of(tables), List.of()));
    }

    private static Dictionary admit(TableRule table, TableProfile... profiles) {
        Dictionary dictionary = new Dictionary(revision(1, table));
        dictionary.admit(List.of(profiles));
        return dictionary;
    }

    /** The source columns that reach the warehouse, each with its column there. */
    private static List<String> loaded(Catalog catalog) {
        return catalog.mappings().stream()
                .flatMap(mapping -> Streams.zip(
                        mapping.schema().columnNames().stream(),
                        mapping.bindings().stream(),
                        (name, binding) -> binding.leftOut()
                                ? ""
                                : mapping.schema().table().source() + "." + name + ">" + binding.column()))
                .filter(pair -> !pair.isEmpty())
                .toList();
    }

    @Test
    void aTableIsMatchedIntoTheModelWhichKeepsExactlyItsColumns() {
        Dictionary dictionary = admit(patient(column("sex", ColumnType.TEXT)), NORTH, LOG);

        assertThat(dictionary.catalog().tables())
                .flatMap(TargetTable::columns)
                .map(TargetColumn::name)
                .containsExactly("family_name", "birth_date", "sex");
        assertThat(loaded(dictionary.catalog()))
                .containsExactly("north.last_name>family_name", "north.dob>birth_date", "north.gender>sex");
        assertThat(LeftOut.of(dictionary.revision().rules(), dictionary.catalog())
                        .describe())
                .containsExactly(
                        "The model leaves out table north.log. The row store keeps the rows, so a pin can still load them.",
                        "Of north.patients, the model leaves out id, shoe.");
    }

    @Test
    void codesThatDifferFromThoseOfTheFirstSourceAreLeftOutAndProposed() {
        Catalog catalog = admit(
                        patient(column("sex", ColumnType.TEXT)),
                        NORTH,
                        patients("south.patients").numbers("sex", 1, 3).profile())
                .catalog();

        assertThat(loaded(catalog)).contains("south.dob>birth_date").doesNotContain("south.sex>sex");
        assertThat(catalog.decisions().get(1).columns().get(3).proposal()).isEqualTo("sex");
    }

    @Test
    void valuesThatDoNotFitTheTypeOrTheCodesOfTheCommentAreLeftOut() {
        assertThat(loaded(
                        admit(patient(column("sex", ColumnType.INTEGER)), NORTH).catalog()))
                .contains("north.dob>birth_date")
                .doesNotContain("north.gender>sex");
        assertThat(loaded(admit(
                                patient(new DeclaredColumn(
                                        "sex", ColumnType.TEXT, false, "1 = male, 2 = female", false, null)),
                                NORTH)
                        .catalog()))
                .contains("north.dob>birth_date")
                .doesNotContain("north.gender>sex");
    }

    @Test
    void aSynonymFillsAGeneratedKeyOnlyIfItsTableHasNoOtherId() {
        TableRule rule =
                patient(new DeclaredColumn("patient_id", ColumnType.INTEGER, true, "", true, null), "north.patients");
        TableProfile twoIds = patients("north.patients")
                .column("legacy_id", ColumnType.INTEGER, row -> 200 - row)
                .profile();

        assertThat(loaded(admit(rule, NORTH).catalog())).contains("north.id>patient_id");
        assertThat(loaded(admit(rule, twoIds).catalog()))
                .containsExactly("north.last_name>family_name", "north.dob>birth_date");
    }

    @Test
    void aColumnOfTheModelsNameInAPinnedTableFillsItWhateverItHolds() {
        assertThat(loaded(admit(patient(column("level", ColumnType.INTEGER), "north.log"), LOG)
                        .catalog()))
                .containsExactly("north.level>level");
    }

    @Test
    void anEditOfTheModelLoadsWhatWasLeftOutAndTakingItBackLeavesItOutAgain() {
        TableRule narrow = patient(column("sex", ColumnType.TEXT));
        Dictionary first = admit(narrow, NORTH, LOG);
        List<String> before = loaded(first.catalog());
        Dictionary restored = new Published(
                        first.revision(),
                        new Committable.Decided(
                                first.catalog(),
                                List.of(NORTH, LOG),
                                first.ontology().learned()))
                .restore();
        Revision wide = revision(
                2,
                patient(column("shoe", ColumnType.INTEGER)),
                table("log", List.of(), column("id", ColumnType.BIGINT), column("level", ColumnType.TEXT)));

        Catalog edited = first.revise(List.of(wide), List.of());
        assertThat(restored.revise(List.of(wide), List.of())).isEqualTo(edited);
        assertThat(loaded(edited))
                .containsExactly(
                        "north.last_name>family_name",
                        "north.dob>birth_date",
                        "north.shoe>shoe",
                        "north.id>id",
                        "north.level>level");
        assertThat(loaded(first.revise(List.of(revision(3, narrow)), List.of())))
                .isEqualTo(before);
        assertThat(first.catalog().tables()).map(TargetTable::name).containsExactly("patient");
    }

    @Test
    void aModelThatIsAddedToALoadedPipelineTakesItsTablesAndLeavesOutTheRest() {
        Dictionary dictionary = new Dictionary(revision(1));
        dictionary.admit(List.of(NORTH, LOG));

        Catalog catalog = dictionary.revise(List.of(revision(2, patient(column("sex", ColumnType.TEXT)))), List.of());

        assertThat(catalog.tables()).map(TargetTable::name).containsExactly("patient");
        assertThat(loaded(catalog))
                .containsExactly("north.last_name>family_name", "north.dob>birth_date", "north.gender>sex");
    }
}
