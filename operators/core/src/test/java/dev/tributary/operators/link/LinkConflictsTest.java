package dev.tributary.operators.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.state.link.LinkColumn;
import dev.tributary.state.link.LinkModel;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What keeps rows apart whatever the fit has learned, and which values are no evidence. */
class LinkConflictsTest {
    private static final String HOME = "|12 Mill Lane|Oakton|";
    private static final int EXTRA = Town.HEADER.size();

    private final Town town = Town.inTwoSources(1, 450);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Victor|%s|196%d-03-19|M|%s",
                "Simeon|%s|196%d-03-19|M|%s",
                "Simon|%s|196%d-03-19|F|%s",
                "Simon|%s|199%d-11-24|M|%s",
                "Simon|%s|196%d-03-19|M|7 Quay"
            })
    void manyKinWithTheirOwnIdentifiersAreNotLinked(String other) {
        addColumn(LinkConflictsTest::number);
        for (int family = 0; family < 20; family++) {
            String name = town.word(3);
            String street = (300 + family) + " " + town.word(2) + " Way";
            town.add(
                    "north",
                    "Simon|%s|196%d-03-19|M|%s|Oakton|%s".formatted(name, family % 10, street, number(1000 + family)));
            town.add("south", other.formatted(name, family % 10, street) + "|Oakton|" + number(2000 + family));
        }

        assertThat(link(column("national_id")).entities()).isEqualTo(town.truth());
    }

    @Test
    void aRowWithoutAnIdentifierDoesNotChainTwoThatDifferInIt() {
        addColumn(LinkConflictsTest::number);
        RowId one = town.add("north", "Simon|Novak|1961-03-09|M" + HOME + number(1000));
        RowId other = town.add("south", "Simon|Novak|1961-03-09|M|7 Quay|Oakton|" + number(2000));
        town.add("west", "Simon|Novak|1961-03-09|M" + HOME);

        assertThat(Town.joined(link(column("national_id")), one, other)).isFalse();
    }

    @Test
    void aBirthDateAndASexAloneLinkNobody() {
        RowId one = town.add("north", "Simon|Novak|1903-03-09|M|12 Mill Lane|Oakton");
        RowId other = town.add("south", "||1903-03-09|M||");

        assertThat(Town.joined(town.link(), one, other)).isFalse();
    }

    @Test
    void manyFathersAndSonsWithoutIdentifiersAreNotLinked() {
        for (int family = 0; family < 30; family++) {
            String home = "|M|" + (300 + family) + " " + town.word(2) + " Way|Oakton";
            String name = "Simon|" + town.word(3);
            town.add("north", name + "|" + (1930 + family) + "-03-19" + home);
            town.add("south", name + "|" + (1961 + family) + "-11-24" + home);
        }

        assertThat(town.link().entities()).isEqualTo(town.truth());
    }

    @Test
    void whereIdentifiersAndNamesAreOftenWrongBothMayBeWrongAtOnce() {
        addColumn(LinkConflictsTest::number);
        town.rewrite(row -> {
            List<@Nullable String> values = new ArrayList<>(row.values());
            int person = Integer.parseInt(row.id().key());
            if (row.id().source().equals("south") && person % 7 == 0) {
                values.set(EXTRA, number(1000 + person));
            }
            if (row.id().source().equals("south") && person % 6 == 0) {
                values.set(Town.GIVEN, "Zyx");
            }
            return values;
        });

        assertThat(Town.joined(link(column("national_id")), new RowId("north", "210"), new RowId("south", "210")))
                .isTrue();
    }

    @Test
    void theColumnOfMatchOnIsAnIdentifierWhateverItsName() {
        addColumn(person -> "k" + person);

        LinkModel model = fit(new LinkColumn("c", EXTRA, Kind.TEXT, false, true, LinkColumn.Use.IDENTITY, List.of()));

        assertThat(model.summary()).contains("c (identifier)");
    }

    @ParameterizedTest
    @CsvSource({"phone, true", "national_id, true", "zip, true", "nr, true", "address_id, false", "clinic_id, false"})
    void aNumericColumnIsComparedUnlessItIsAReference(String name, boolean compared) {
        addColumn(LinkConflictsTest::number);

        LinkModel model =
                fit(new LinkColumn(name, EXTRA, Kind.INTEGER, false, false, LinkColumn.Use.NUMBERING, List.of()));

        assertThat(model.fields().stream().anyMatch(field -> field.name().equals(name)))
                .isEqualTo(compared);
    }

    @ParameterizedTest
    @ValueSource(strings = {"usual", "crowded"})
    void aHashedStandInIsNoValue(String hash) {
        addColumn(person -> person % 10 == 0 ? "crowded" : person == 201 ? "usual" : number(person));
        Linker linker = new Linker(
                fit(new LinkColumn("phone", EXTRA, Kind.TEXT, true, false, LinkColumn.Use.PLAIN, List.of("usual"))));
        List<Features> rows = town.rows.stream()
                .filter(row -> hash.equals(row.value(EXTRA)))
                .map(linker::features)
                .toList();

        assertThat(linker.compare(rows.get(0), rows.get(1)).shares()).doesNotContainKey("phone");
    }

    @Test
    void unnamedPeopleWithNothingOfTheirOwnInCommonAreApart() {
        List<RowId> unnamed = Stream.of("north", "south", "north", "south")
                .map(source -> town.add(source, "NN|Unknown|1900-01-01|M|1 Shelter Yard|Oakton"))
                .toList();

        assertThat(town.link().links())
                .noneMatch(link -> unnamed.contains(link.pair().first()));
    }

    @Test
    void aLinkDescribesItsOwnTwoRows() {
        Linker linker = new Linker(town.fit(Town.HEADER));
        RowId sparse = town.add("east", "Simon|||||Oakton");
        RowId dated = town.add("west", "Simon|Novak|1961-03-09|M||");
        RowId whole = town.add("north", "Simon|Novak|1961-03-09|M|12 Mill Lane|Oakton");
        RowId copy = town.add("south", "Simon|Novak|1961-03-09|M|12 Mill Lane|Oakton");
        List<Features> rows = town.rows.subList(town.rows.size() - 4, town.rows.size()).stream()
                .map(linker::features)
                .toList();

        Resolution resolution = linker.resolve(
                rows,
                List.of(RowPair.of(sparse, whole), RowPair.of(whole, copy)),
                List.of(RowPair.of(sparse, dated)),
                List.of());

        assertThat(resolution.links())
                .filteredOn(link -> link.pair().equals(RowPair.of(sparse, whole)))
                .singleElement()
                .satisfies(link -> {
                    assertThat(link.shares()).containsOnlyKeys("first_name", "city");
                    assertThat(link.why())
                            .startsWith("Equal: first_name, city. Linked, because other rows")
                            .endsWith("the score is that of all their rows.");
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Zorbex 20 mg, 14 tabl.  | ZORBEX 200mg 14 tabletek | false
            Zorbex 5 mg, 14 tabl.   | ZORBEX 500mg 14 tabl     | false
            Zorbex 2.5 mg, 14 tabl. | ZORBEX 25mg 14 tabl      | false
            Zorbex 2.5 mg, 14 tabl. | ZORBEX 5mg 14 tabl       | false
            Zorbex 20 mg, 30 tabl.  | ZORBEX 30mg 20 tabl      | false
            Zorbex 2.5 mg, 14 tabl. | ZORBEX 2,5mg 14 tabl     | true
            Zorbex 1,000 mg, 5.0 ml | ZORBEX 1000mg 5ml        | true
            """)
    void thingsWhoseNumbersConflictAreNotLinked(String one, String other, boolean linked) {
        Town shops = new Town(2, 0);
        for (int thing = 0; thing < 60; thing++) {
            String name = shops.word(3) + " " + (thing + 1);
            shops.add("shop", name + " mg, 14 tabl.|Maker" + thing % 5);
            shops.add("market", name + "mg 14 tabletek|Maker" + thing % 5);
        }
        RowId first = shops.add("shop", one + "|Maker1");
        RowId second = shops.add("market", other + "|Maker1");

        assertThat(Town.joined(shops.link(shops.fit(List.of("name", "maker"))), first, second))
                .isEqualTo(linked);
    }

    private void addColumn(IntFunction<String> ofPerson) {
        town.rewrite(row -> {
            List<@Nullable String> values = new ArrayList<>(row.values());
            values.add(ofPerson.apply(Integer.parseInt(row.id().key())));
            return values;
        });
    }

    private static String number(int person) {
        return Long.toString(100_000_000 + Math.floorMod(Folding.mix(person), 900_000_000L));
    }

    private static LinkColumn column(String name) {
        return new LinkColumn(name, EXTRA, Kind.TEXT, false, false);
    }

    private LinkModel fit(LinkColumn extra) {
        return Town.fit(
                Stream.concat(Town.columns(Town.HEADER).stream(), Stream.of(extra))
                        .toList(),
                town.rows);
    }

    private Resolution link(LinkColumn extra) {
        return town.link(fit(extra));
    }
}
