package dev.tributary.operators.link;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tributary.state.link.LinkModel;
import dev.tributary.state.link.LinkRow;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds of any rows and any decisions. */
class LinkPropertiesTest {
    /** Three sources with duplicates, slips and blanks, so that components have rivals and conflicts. */
    private static Town messy(Random random) {
        Town town = new Town(random.nextLong(), 80);
        for (int row = 0; row < 300; row++) {
            int person = random.nextInt(80);
            List<String> values = town.withSlip(person);
            values.replaceAll(value -> random.nextInt(5) == 0 ? "" : value);
            town.add("source" + random.nextInt(3), person + "-" + row, values);
        }
        return town;
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void neitherTheModelNorTheEntitiesDependOnAnyOrderAndDecisionsWin(long seed) {
        Random random = new Random(seed);
        Town town = messy(random);
        LinkModel model = town.fit(Town.HEADER);
        List<RowPair> together = new ArrayList<>();
        List<RowPair> apart = new ArrayList<>();
        for (List<RowId> entity : town.link(model).entities()) {
            if (entity.size() > 1 && random.nextInt(4) == 0) {
                apart.add(RowPair.of(entity.get(0), Iterables.getLast(entity)));
            } else if (random.nextInt(8) == 0) {
                together.add(RowPair.of(entity.get(0), town.add("source0", "Zed|" + town.word(3))));
            }
        }
        LinkModel refitted = town.fit(Town.HEADER);
        Resolution resolution = BatchLinker.link(model, town.rows, together, apart);

        Stream.of(town.rows, together, apart).forEach(list -> Collections.shuffle(list, random));
        assertThat(town.fit(Town.HEADER)).isEqualTo(refitted);
        assertThat(BatchLinker.link(model, town.rows, together, apart)).isEqualTo(resolution);

        Map<RowId, Integer> entities = resolution.numbers();
        assertThat(entities).hasSameSizeAs(town.rows);
        assertThat(together).isNotEmpty().allMatch(pair -> Town.joined(resolution, pair.first(), pair.second()));
        assertThat(apart).isNotEmpty().noneMatch(pair -> Town.joined(resolution, pair.first(), pair.second()));
        assertThat(resolution.links())
                .allMatch(link -> (link.grade() == Grade.LINKED)
                        == Town.joined(
                                resolution, link.pair().first(), link.pair().second()))
                .noneMatch(link -> apart.contains(link.pair()))
                .filteredOn(link -> link.grade() == Grade.LINKED)
                .hasSize(town.rows.size() - resolution.entities().size());
        assertThat(resolution.links().stream()
                        .filter(link -> link.grade() == Grade.POSSIBLE)
                        .map(link -> Set.of(
                                requireNonNull(entities.get(link.pair().first())),
                                requireNonNull(entities.get(link.pair().second())))))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(longs = {5, 6})
    void aComparisonIsSymmetricAndTheSameAfterRestoring(long seed) {
        Town town = messy(new Random(seed));
        Linker linker = new Linker(town.fit(Town.HEADER));
        List<Features> rows = town.rows.stream()
                .map(linker::features)
                .sorted(Comparator.comparing(row -> row.id().key()))
                .toList();
        for (int i = 1; i < rows.size(); i++) {
            Features one = rows.get(i - 1);
            Features other = rows.get(i);
            Features restored = linker.restore(other.id(), new ArrayList<>(other.values()));
            assertThat(restored).isEqualTo(other);
            assertThat(linker.blocks(restored)).isEqualTo(linker.blocks(other)).doesNotHaveDuplicates();
            assertThat(linker.compare(restored, one)).isEqualTo(linker.compare(one, other));
            assertThat(linker.candidate(restored, one)).isEqualTo(linker.candidate(one, other));
        }
    }

    @Test
    void apartBeatsAChainOfTogether() {
        Town town = Town.inTwoSources(7, 30);
        List<RowId> ids = Lists.transform(town.rows.subList(0, 3), LinkRow::id);
        Resolution resolution = BatchLinker.link(
                town.fit(Town.HEADER),
                town.rows,
                List.of(RowPair.of(ids.get(0), ids.get(1)), RowPair.of(ids.get(1), ids.get(2))),
                List.of(RowPair.of(ids.get(0), ids.get(2))));
        assertThat(Town.joined(resolution, ids.get(0), ids.get(2))).isFalse();
        assertThat(resolution.entities())
                .filteredOn(entity -> entity.contains(ids.get(1)))
                .singleElement()
                .matches(entity -> entity.size() == 2);
    }

    @ParameterizedTest
    @ValueSource(longs = {8, 9})
    void noTextInAnyColumnBreaksAFitOrALink(long seed) {
        Random random = new Random(seed);
        List<String> pieces = List.of(
                "",
                " ",
                "?",
                ",",
                ".",
                "0",
                "12",
                "1999",
                "-",
                "/",
                "é",
                "王",
                "𠮷",
                "Jr",
                "Dr",
                "@",
                "&#0;",
                "x".repeat(500),
                "NaN");
        Town town = Town.inTwoSources(seed, 30);
        List<String> header = List.of(
                "first_name", "last_name", "dob", "sex", "street", "city", "name", "ssn", "email", "phone", "c1");
        for (int row = 0; row < 300; row++) {
            town.add(
                    "odd",
                    "odd" + row,
                    header.stream()
                            .map(any -> random.ints(random.nextInt(5), 0, pieces.size())
                                    .mapToObj(pieces::get)
                                    .collect(joining()))
                            .toList());
        }
        assertThat(town.link(town.fit(header)).links())
                .allMatch(link -> link.score() >= 0 && link.score() <= 1 && Double.isFinite(link.weight()));
    }
}
