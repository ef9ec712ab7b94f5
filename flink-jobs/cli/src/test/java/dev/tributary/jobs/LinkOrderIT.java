package dev.tributary.jobs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.tributary.jobs.fixture.People;
import dev.tributary.jobs.fixture.TestDatabase;
import dev.tributary.jobs.fixture.TestPipeline;
import dev.tributary.operators.link.BatchLinker;
import dev.tributary.operators.link.Resolution;
import dev.tributary.state.link.LinkModel;
import dev.tributary.state.link.LinkRow;
import dev.tributary.state.row.RowId;
import dev.tributary.state.serializer.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** However the rows came to be what they are, the entities are those of linking them afresh under the same model. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class LinkOrderIT {
    private static final int PEOPLE = 150;

    @TempDir
    Path folder;

    private final Random random = new Random(Long.getLong("tributary.seed", 1));
    private final People people = new People(random, PEOPLE);
    private final Map<String, TestDatabase> sources = Maps.toMap(
            List.of("north", "south"),
            name -> TestDatabase.create(
                    People.TABLE, "CREATE TABLE visit (id serial PRIMARY KEY, patient_id int, day date, cost int)"));

    @Test
    void afterShuffledArrivalDeletesKillsAndARescalingTheEntitiesAreThoseOfAFreshLoad() throws Exception {
        TestPipeline pipeline = new TestPipeline(folder).parallelism(2).tables("""
                {patient: {from: [north.patient, south.patient], link: true, kind: dimension, history: true},
                 visit: {from: [north.visit, south.visit], kind: fact, time: day, references: {patient_id: patient},
                         rollups: {spent: {by: [patient.sex], measures: {total: sum(cost)}}}}}""");
        sources.forEach(pipeline::postgres);
        change(60);
        pipeline.killUnderWrites(this::change, random);
        change(20);
        try (TestPipeline.Running run = pipeline.parallelism(3).startAndCatchUp()) {
            assertAsIfFresh(pipeline);
            change(40);
            assertThat(pipeline.command("sync").status()).isZero();
            assertAsIfFresh(pipeline);
            assertThat(run.output().toString()).doesNotContain("Restarting");
        }
        pipeline.verify();
        assertThat(pipeline.command("status").status()).as("the counts add up").isZero();
    }

    private void assertAsIfFresh(TestPipeline pipeline) {
        TestDatabase warehouse = pipeline.warehouse;
        LinkModel model = Json.read(warehouse.value("SELECT model FROM tributary.link_model"), LinkModel.class);
        List<LinkRow> rows = new ArrayList<>();
        sources.forEach((name, source) -> {
            for (String json : source.column(
                    "SELECT to_json(ARRAY[id::text, first_name, last_name, birth_date::text, sex, street, phone]) FROM patient")) {
                List<String> values = Arrays.asList(Json.read(json, String[].class));
                rows.add(new LinkRow(new RowId(name + ".patient", values.get(0)), values));
            }
        });
        Collections.shuffle(rows, random);
        Resolution fresh = BatchLinker.link(model, rows, List.of(), List.of());

        assertThat(fresh.entities()).filteredOn(entity -> entity.size() > 1).hasSizeGreaterThan(20);
        assertThat(warehouse.column("SELECT string_agg(_source || ',' || _key, ' ' ORDER BY _source, _key)"
                        + " FROM _patient_rows GROUP BY _entity_key"))
                .containsExactlyInAnyOrderElementsOf(Lists.transform(
                        fresh.entities(),
                        entity ->
                                entity.stream().sorted().map(LinkOrderIT::text).collect(joining(" "))));
        assertThat(warehouse.column("SELECT _key FROM patient WHERE _source = '+linked.patient'"))
                .containsExactlyInAnyOrderElementsOf(
                        Lists.transform(fresh.entities(), entity -> text(Collections.min(entity))));
        assertThat(warehouse.column(
                        "SELECT format('%s,%s %s,%s %s %s', first_source, first_key, second_source, second_key,"
                                + " upper(grade), floor(weight)) FROM tributary.link"))
                .containsExactlyInAnyOrderElementsOf(Lists.transform(
                        fresh.links(),
                        link -> String.join(
                                " ",
                                text(link.pair().first()),
                                text(link.pair().second()),
                                link.grade().name(),
                                Long.toString((long) Math.floor(link.weight())))));
    }

    private static String text(RowId id) {
        return id.source() + "," + id.key();
    }

    private void change(int transactions) {
        for (int i = 0; i < transactions; i++) {
            sources.get(random.nextBoolean() ? "north" : "south")
                    .execute(Stream.generate(this::write)
                            .limit(1 + random.nextInt(12))
                            .collect(joining(";")));
        }
    }

    /** Mostly a row holds the person of its number. Now and then it is overwritten with another, who is then there twice. */
    private String write() {
        int id = random.nextInt(PEOPLE);
        String values = people.withSlips(random.nextInt(12) == 0 ? random.nextInt(PEOPLE) : id);
        return switch (random.nextInt(10)) {
            case 0 -> "DELETE FROM patient WHERE id = " + id;
            case 1 -> "INSERT INTO visit (patient_id, day, cost) VALUES (" + id + ", current_date, " + id + ")";
            default ->
                "INSERT INTO patient VALUES (" + id + ", " + values + ") ON CONFLICT (id) DO UPDATE SET ("
                        + People.COLUMNS + ") = (" + values + ")";
        };
    }
}
