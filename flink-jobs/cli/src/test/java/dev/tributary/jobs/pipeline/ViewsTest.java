package dev.tributary.jobs.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.operators.settings.BadPipeline;
import dev.tributary.operators.view.sql.CompiledView;
import dev.tributary.operators.view.sql.InputColumn;
import dev.tributary.operators.view.sql.InputTable;
import dev.tributary.operators.view.stage.LocalViews;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.Masked;
import dev.tributary.state.change.Origin;
import dev.tributary.state.change.Row;
import dev.tributary.state.change.RowKey;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.value.Cells;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import dev.tributary.state.value.Notation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a view's SQL may say, and what it makes of single values. */
class ViewsTest {
    private static final SourceSchema PERSON = SourceSchema.of(
            new TableId("mrs", "Person"),
            List.of(
                    key("ID", ColumnType.INTEGER),
                    SourceColumn.of("Family Name", ColumnType.TEXT),
                    SourceColumn.of("weight", ColumnType.NUMERIC),
                    SourceColumn.of("score", ColumnType.DOUBLE),
                    SourceColumn.of("big", ColumnType.BIGINT)),
            null);
    private static final SourceSchema BILL = SourceSchema.of(
            new TableId("mrs", "bill"),
            List.of(
                    SourceColumn.of("a", new ColumnType(Kind.DECIMAL, "numeric(12,2)")),
                    SourceColumn.of("n", ColumnType.NUMERIC),
                    SourceColumn.of("m", new ColumnType(Kind.DECIMAL, "numeric(38,0)")),
                    SourceColumn.of("span", new ColumnType(Kind.OTHER, "interval"))),
            null);

    @TempDir
    Path folder;

    private static SourceColumn key(String name, ColumnType type) {
        return new SourceColumn(name, type, Notation.CANONICAL, SourceColumn.Role.KEY, "");
    }

    private static SourceSchema member(String table, SourceColumn... columns) {
        List<SourceColumn> all = Stream.concat(Stream.of(key("clinic", ColumnType.TEXT)), Stream.of(columns))
                .toList();
        return new SourceSchema(
                table.hashCode(), new TableId("mrs", table), all, null, Masked.NONE, table + "{clinic=east}", null);
    }

    private List<CompiledView> compile(String views, SourceSchema... tables) throws IOException {
        Path file = Files.writeString(
                folder.resolve("p.yaml"),
                "name: p\nsources:\n  - name: mrs\n    type: postgres\n    url: jdbc:postgresql://db.example.org/mrs\n    views:\n"
                        + views.indent(6));
        return PipelineViews.compile(PipelineFile.read(file), List.of(tables), List.of());
    }

    private static String view(String name, String sql) {
        return name + ":\n  sql: |\n" + sql.indent(4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            select id, now() as seen from person                                           | It calls NOW
            select id from person where rand() < 0.5                                       | It calls RAND
            select id from person limit 3                                                  | It has LIMIT
            select family_name, first_value(id) as i from person group by family_name      | the aggregate FIRST_VALUE
            select family_name, sum(score) as s from person group by family_name           | floating-point
            select family_name, avg(id) as s from person group by family_name              | AVG of whole numbers
            select count(*) as n from person                                               | without group by
            select a.id from person a join person b on a.id = b.id and a.big / b.big > 1   | both sides of a join
            select a.id from person a join person b on a.big * b.big * a.id > 1            | an overflow could not
        select a.id from person a join person b on cast(a.big - b.big as int) > 1      | an overflow could not
        select /*+ STATE_TTL('a' = '1s') */ a.id from person a join person b using (id) | It has a hint
            create function f as 'java.lang.Runtime'                                       | only accepts a single SQL query
            create table t (a int) with ('connector' = 'filesystem')                       | only accepts a single SQL query
            select id + 1 from person                                                      | Give it one with AS
            select array[id] as ids from person                                            | cannot be loaded
            select id as value from person                                                 | put it in backticks
            select id from persons                                                         | Did you mean
            select a from bill group by a having sum(cast(n as decimal(38, 2))) <> sum(n)  | 18 decimal places to 2
            select n from bill union all select m from bill                                | 18 decimal places to 0
            select coalesce(n, m) as c from bill                                           | 18 decimal places to 0
            select greatest(n, m) as c from bill                                           | 18 decimal places to 0
            select x.a from bill x join bill y on x.n = y.m                                | 18 decimal places to 0
            select n + m as c from bill                                                    | 18 decimal places to 6
            select m, case when m > 0 then sum(a) else 0.125 end as c from bill group by m | 3 decimal places to 2
            select m from bill group by m having sum(a) in (0.125, 5)                      | 3 decimal places to 2
            select a, max(coalesce(span, '1 day')) as s from bill group by a               | orders values of span
            select a from bill where span between '1 day' and '9 days'                     | orders values of span
            """)
    void whatHasNoOneAnswerIsRefused(String sql, String message) {
        assertThatThrownBy(() -> compile(view("v", sql), PERSON, BILL))
                .isInstanceOf(BadPipeline.class)
                .hasMessageContainingAll("line 9: View mrs.v: ", message);
    }

    @Test
    void aMistakeIsReportedWithItsLineAlsoWhereYamlFoldsTheText() {
        assertThatThrownBy(() ->
                        compile("v:\n  sql: >\n    select id,\n      weight,\n    famly_name\n    from person", PERSON))
                .hasMessageContainingAll("line 11: View mrs.v: Column 'famly_name' not found", "\"family_name\"?");
    }

    @Test
    void aRefusedCallIsReportedWithItsOwnLine() {
        String sql = "select id, -- not now()\n'now()' as said,\nnow() as seen\nfrom person";
        assertThatThrownBy(() -> compile(view("v", sql), PERSON))
                .hasMessageContaining("line 11: View mrs.v: It calls NOW");
    }

    @Test
    void aCommentThatFoldingWouldStretchOverTheNextLineIsRefused() {
        assertThatThrownBy(
                        () -> compile("v:\n  sql: >\n    select id from person -- not all\n    where id > 3", PERSON))
                .hasMessageContaining("the comment would hide what follows");
    }

    @Test
    void anInputThatGainsAColumnKeepsTheViewsState() throws IOException {
        List<SourceColumn> more = new ArrayList<>(PERSON.columns());
        more.add(1, SourceColumn.of("note", ColumnType.TEXT));
        String view = view("v", "select family_name, max(weight) as most from person group by family_name");
        String generation = compile(view, PERSON).get(0).generation();

        assertThat(compile(view, SourceSchema.of(PERSON.table(), more, null))
                        .get(0)
                        .generation())
                .isEqualTo(generation);
        assertThat(compile(view.replace("max", "min"), PERSON).get(0).generation())
                .isNotEqualTo(generation);
    }

    @Test
    void theMembersOfAFleetAreKeptApart() throws IOException {
        SourceSchema[] fleet = {
            member("patient", key("id", ColumnType.INTEGER)),
            member("visit", key("id", ColumnType.INTEGER), SourceColumn.of("patient", ColumnType.INTEGER))
        };
        String join = "select v.clinic, v.id from visit v join patient p on p.id = v.patient";

        assertThatThrownBy(() -> compile(view("v", join), fleet)).hasMessageContaining("Compare their clinic");
        assertThatThrownBy(() -> compile(
                        view("v", "select a.clinic, a.id from visit a join visit b on a.patient = b.patient"), fleet))
                .hasMessageContaining("Compare their clinic");
        assertThatThrownBy(() -> compile(
                        view(
                                "v",
                                "select clinic, id from (select *, row_number() over (partition by patient order by id) as n from visit) where n = 1"),
                        fleet))
                .hasMessageContaining("Add clinic to the partition");
        assertThatThrownBy(() ->
                        compile(view("v", "select patient, count(*) as visits from visit group by patient"), fleet))
                .hasMessageContaining("Add clinic to each group by");
        assertThatThrownBy(() -> compile(view("v", "select id from visit"), fleet))
                .hasMessageContaining("must pass on the column clinic");
        assertThat(compile(view("v", join + " and p.clinic = v.clinic"), fleet)
                        .get(0)
                        .schema()
                        .captures())
                .containsExactly("clinic");
    }

    @Test
    void eachMembersColumnIsFoundByItsOwnLineage() {
        SourceSchema east = numbered("east", 1, "weight", "height");
        SourceSchema west = numbered("west", 2, "height", "weight");
        SourceSchema renamed = numbered("west", 3, "height", "kilos");
        InputColumn weight = InputTable.of(List.of(east, renamed), List.of(east, west), Set.of())
                .get(0)
                .columns()
                .get("weight");

        assertThat(Stream.of(east, west, renamed).map(schema -> weight.indexIn(schema, InputColumn.namesIn(schema))))
                .containsExactly(0, 1, 1);
    }

    private static SourceSchema numbered(String clinic, long id, String... names) {
        List<SourceColumn> columns = IntStream.range(0, names.length)
                .mapToObj(i -> new SourceColumn(
                        names[i], ColumnType.TEXT, Notation.CANONICAL, SourceColumn.Role.VALUE, "", "#" + i))
                .toList();
        return new SourceSchema(
                id, new TableId("mrs", "visit"), columns, null, Masked.NONE, "visit{clinic=" + clinic + "}", null);
    }

    @Test
    void textIsReadStrictly() throws Exception {
        List<CompiledView> views = compile(
                view(
                                "v",
                                "select family_name, try_cast(family_name as int) as i, try_cast(family_name as decimal(6, 2)) as n,"
                                        + " try_cast(family_name as double) as f, try_cast(family_name as date) as d,"
                                        + " try_cast(family_name as timestamp) as t from person where id < 10")
                        + view("w", "select to_date(family_name, 'dd/MM/yyyy') as d from person where id >= 10")
                        + view(
                                "x",
                                "select t.n from person cross join unnest(array[cast(family_name as decimal(6, 2))]) as t (n) where id = 1"),
                PERSON);
        List<String> texts = List.of("4d", " 4.7", "12", "2024-02-30 10:00:00", "2024-2-29T10:00:00.25", "24-1-5");
        List<Change> rows = new ArrayList<>();
        texts.forEach(text -> rows.add(row(String.valueOf(rows.size() + 1), text, null, null, null)));
        Stream.of("5/1/2024", "01/25/2024", "31/02/2024", "5/1/24")
                .forEach(text -> rows.add(row(String.valueOf(rows.size() + 10), text, null, null, null)));

        String failed = ": An expression of the view failed: ";
        assertThat(run(views, rows))
                .containsExactlyInAnyOrder(
                        "v[4d, null, null, null, null, null]",
                        "v[ 4.7, null, 4.70, 4.7, null, null]",
                        "v[12, 12, 12.00, 12.0, null, null]",
                        "v[2024-02-30 10:00:00, null, null, null, null, null]",
                        "v[2024-2-29T10:00:00.25, null, null, null, 2024-02-29, 2024-02-29 10:00:00.25]",
                        "v[24-1-5, null, null, null, null, null]",
                        "w[2024-01-05]",
                        "w" + failed + "\"01/25/2024\" is not a time of the form dd/MM/yyyy.",
                        "w" + failed + "\"31/02/2024\" is not a time of the form dd/MM/yyyy.",
                        "w" + failed + "\"5/1/24\" is not a time of the form dd/MM/yyyy.",
                        "x" + failed + "\"4d\" is not a number.");
    }

    @Test
    void valuesAreExactOrInQuarantine() throws Exception {
        List<CompiledView> views = compile(
                view("passed", "select id, weight from person")
                        + view("doubled", "select id, weight * 2 as twice from person")
                        + view("next", "select id + 1 as next_id from person where id = 2")
                        + view("squared", "select id, big * big as square from person")
                        + view("narrowed", "select id, cast(big as int) as small from person")
                        + view("shortened", "select id, cast(big as decimal(4, 1)) as brief from person")
                        + view(
                                "tied",
                                "select id from (select *, row_number() over (partition by family_name order by score)"
                                        + " as place from person) where place = 1"),
                PERSON);
        List<String> results =
                run(views, List.of(row("2", "Ng", "NaN", "1", "5000000000"), row("1", "Ng", "1.250", "1", "7")));
        String overflow = ": An expression of the view failed: A number is out of its type's range.";
        assertThat(results)
                .containsExactlyInAnyOrder(
                        "passed[1, 1.250]",
                        "passed[2, NaN]",
                        "doubled[1, 2.5]",
                        "doubled: A row of mrs.Person cannot enter the view. The view works with its column weight as"
                                + " DECIMAL(38, 18), which cannot hold \"NaN\".",
                        "next[3]",
                        "squared[1, 49]",
                        "squared" + overflow,
                        "narrowed[1, 7]",
                        "narrowed" + overflow,
                        "shortened[1, 7.0]",
                        "shortened" + overflow,
                        "tied[1]");
    }

    @Test
    void timesBefore1970AndDecimalPlacesAreKept() throws Exception {
        String parts = "select cast(t as date) as d, year(t) as y, dayofweek(t) as w, hour(t) as h, minute(t) as m,"
                + " floor(t to month) as f, ceil(t to year) as c, cast(t as time) as k, cast(t as timestamp(0)) as s,"
                + " quarter(cast(t as date)) as q, week(t) as n from (select cast(family_name as %s) as t from person)";
        String join =
                "select a.id from person a join (select cast(family_name as timestamp) as t, cast(family_name as date)"
                        + " as d, id from person) b on (cast(b.t as date) = b.d or a.id > b.id)";
        List<CompiledView> views = compile(
                view("t", parts.formatted("timestamp"))
                        + view("z", parts.formatted("timestamp_ltz"))
                        + view("j", join)
                        + view("asked", "select cast(weight as decimal(38, 2)) as w, weight - weight as n from person")
                        + view("more", "select weight + 1 as w from person"),
                PERSON);

        String early = "[1950-12-31, 1950, 1, 8, 30, 1950-12-01 00:00:00%1$s, 1951-01-01 00:00:00%1$s, 08:30:15,"
                + " 1950-12-31 08:30:15, 4, 52]";
        assertThat(run(views, List.of(row("1", "1950-12-31 08:30:15.25", "0.123456789012345678", null, null))))
                .map(result -> result.replaceFirst(" than its.*", ""))
                .containsExactlyInAnyOrder(
                        "t" + early.formatted(""),
                        "z" + early.formatted("+00"),
                        "j[1]",
                        "asked[0.12, 0]",
                        "more: An expression of the view failed: A sum or a difference needs more");
    }

    @Test
    void sumsCastsAndJoinsDoNotOverflow() throws Exception {
        String pairs = "select a.id, b.id as other from person a join person b on a.family_name = b.family_name and ";
        List<CompiledView> views = compile(
                view(
                                "total",
                                "select family_name, sum(big) as s, count(*) as n, sum(distinct id) as i from person group by family_name")
                        + view("wide", "select family_name, sum(weight) as s from person group by family_name")
                        + view("mean", "select family_name, avg(weight) as a from person group by family_name")
                        + view(
                                "tried",
                                "select try_cast(big as int) as i, try_cast(score as int) as s from person where id <> 2")
                        + view("above", pairs + "a.id < b.id and a.big + b.big > 0 and abs(a.big * b.big) > 1")
                        + view("near", pairs + "a.id < b.id and a.big + b.big between -5 and 5"),
                PERSON);
        String most = String.valueOf(Long.MAX_VALUE);
        String heavy = "9".repeat(20);
        List<Change> rows = List.of(
                row("1", "Ng", heavy, "2147483648", most),
                row("2", "Ng", heavy, "1", most),
                row("3", "Oz", heavy, "1", most),
                row("4", "Oz", heavy, "2.5", "7"),
                row("3", "Oz", "1", "1", "-4"),
                row("4", "Oz", "2", "2.5", "7"));

        String overflow = ": An expression of the view failed: A number is out of its type's range.";
        assertThat(run(views, rows))
                .containsExactlyInAnyOrder(
                        "total" + overflow,
                        "total[Oz, 3, 2, 7]",
                        "wide" + overflow,
                        "wide[Oz, 3]",
                        "mean[Ng, " + heavy + "]",
                        "mean[Oz, 1.5]",
                        "tried[null, null]",
                        "tried[-4, 1]",
                        "tried[7, 2]",
                        "above[1, 2]",
                        "above[3, 4]",
                        "near[3, 4]");
    }

    @Test
    void columnsThatPassAJoinPackedArriveAsTheyWere() throws Exception {
        String sql = "select p.big, p.family_name, n.id, p.weight, p.score, p.family_name as again"
                + " from (values (1), (2), (3)) as n (id) left join person p on p.id = n.id";
        List<CompiledView> views = compile(view("v", sql), PERSON);

        assertThat(views.get(0).packed()).hasSize(1);
        assertThat(run(views, List.of(row("1", "Öz", "NaN", null, "-7"), row("2", null, "1.250", "1", null))))
                .containsExactlyInAnyOrder(
                        "v[-7, Öz, 1, NaN, null, Öz]",
                        "v[null, null, 2, 1.250, 1, null]",
                        "v[null, null, 3, null, null, null]");
    }

    private static List<String> run(List<CompiledView> views, List<Change> rows) throws Exception {
        List<String> results = new ArrayList<>();
        try (LocalViews local = new LocalViews(views, Map.of())) {
            local.add(new Change.Schema(PERSON, List.of()));
            rows.forEach(local::add);
            local.run(change -> {
                if (change instanceof Change.Upsert row) {
                    results.add(row.table().name() + row.row().cells().values());
                } else if (change instanceof Change.Rejected row) {
                    results.add(row.table().name() + ": " + row.reason());
                }
            });
        }
        return results;
    }

    private static Change row(String... values) {
        return new Change.Upsert(
                PERSON.table(),
                Change.WHOLE_TABLE,
                RowKey.of(List.of(values[0])),
                new Row(PERSON.id(), Cells.of(Arrays.asList(values))),
                new Origin(0, 0, 0));
    }
}
