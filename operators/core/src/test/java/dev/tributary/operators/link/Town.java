package dev.tributary.operators.link;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.tributary.operators.ontology.BuiltIn;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.state.link.LinkColumn;
import dev.tributary.state.link.LinkModel;
import dev.tributary.state.link.LinkRow;
import dev.tributary.state.row.RowId;
import dev.tributary.state.value.Kind;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Invented people in households, and a table of their records. A record's key starts with its person's number. */
final class Town {
    static final List<String> HEADER = List.of("first_name", "last_name", "birth_date", "sex", "street", "city");
    static final int GIVEN = 0;
    static final int FAMILY = 1;
    static final int BORN = 2;
    static final int STREET = 4;

    private static final List<String> WOMEN = Folding.words(
            "Alice Barbara Carmen Diana Emily Fiona Grace Helen Irene Judith Karen Lucy Maria Nicole Olivia Patricia Rachel Susan Teresa Victoria");
    private static final List<String> MEN = Folding.words(
            "Adam Brian Carlos David Edward Felix George Henry Isaac James Kevin Louis Martin Nathan Oliver Peter Robert Samuel Thomas William");
    private static final List<String> SYLLABLES =
            Folding.words("bar cor dan fel gor hal kin lor mon nes pol quin ros sul tam ver wick yor zel ash");

    final List<List<String>> people = new ArrayList<>();
    final List<LinkRow> rows = new ArrayList<>();
    private final Random random;

    Town(long seed, int size) {
        random = new Random(seed);
        while (people.size() < size) {
            String family = word(3);
            String street = (1 + random.nextInt(200)) + " " + word(2) + " Road";
            String city = SYLLABLES.get(street.length() % 5) + "ville";
            int first = random.nextInt(WOMEN.size());
            for (int member = random.nextInt(4); member >= 0; member--) {
                boolean woman = random.nextBoolean();
                String given = (woman ? WOMEN : MEN).get((first + member) % WOMEN.size());
                String born = LocalDate.of(1935, 1, 1)
                        .plusDays(random.nextInt(30_000))
                        .toString();
                people.add(List.of(given, family, born, woman ? "F" : "M", street, city));
            }
        }
    }

    /** North has the first two thirds of the people, and south the last two, with slips. */
    static Town inTwoSources(long seed, int size) {
        Town town = new Town(seed, size);
        IntStream.range(0, 2 * size / 3).forEach(person -> town.add("north", "" + person, town.people.get(person)));
        IntStream.range(size / 3, size).forEach(person -> town.add("south", "" + person, town.withSlip(person)));
        return town;
    }

    /** In every third record, two letters of a name or of the street are exchanged. */
    List<String> withSlip(int person) {
        List<String> values = new ArrayList<>(people.get(person));
        if (random.nextInt(3) == 0) {
            int column = List.of(GIVEN, FAMILY, STREET).get(random.nextInt(3));
            String value = values.get(column);
            int end = value.length();
            values.set(column, value.substring(0, end - 2) + value.charAt(end - 1) + value.charAt(end - 2));
        }
        return values;
    }

    RowId add(String source, String key, List<String> values) {
        RowId id = new RowId(source, key);
        rows.add(new LinkRow(id, new ArrayList<>(Lists.transform(values, Strings::emptyToNull))));
        return id;
    }

    /** @param line the values, with a bar between them */
    RowId add(String source, String line) {
        return add(source, "added" + rows.size(), Splitter.on('|').splitToList(line));
    }

    /** Replaces each row's values. */
    void rewrite(Function<LinkRow, List<@Nullable String>> values) {
        rows.replaceAll(row -> new LinkRow(row.id(), values.apply(row)));
    }

    LinkModel fit(List<String> header) {
        return fit(columns(header), rows);
    }

    static LinkModel fit(List<LinkColumn> columns, Iterable<LinkRow> rows) {
        return LinkFitter.fit(columns, rows, new Ontology(BuiltIn.concepts(List.of()), List.of()));
    }

    static List<LinkColumn> columns(List<String> header) {
        return IntStream.range(0, header.size())
                .mapToObj(slot -> new LinkColumn(header.get(slot), slot, Kind.TEXT, false, false))
                .toList();
    }

    Resolution link(LinkModel model) {
        return BatchLinker.link(model, rows, List.of(), List.of());
    }

    Resolution link() {
        return link(fit(HEADER));
    }

    /** The entities that the keys tell. */
    List<List<RowId>> truth() {
        return List.copyOf(rows.stream()
                .map(LinkRow::id)
                .sorted()
                .collect(groupingBy(id -> id.key().replaceFirst("-.*", ""), LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    static boolean joined(Resolution resolution, RowId one, RowId other) {
        return resolution.entities().stream().anyMatch(entity -> entity.contains(one) && entity.contains(other));
    }

    String word(int syllables) {
        return random.ints(syllables, 0, SYLLABLES.size())
                .mapToObj(SYLLABLES::get)
                .collect(joining());
    }
}
