package dev.tributary.jobs.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.jobs.pipeline.PipelineFile;
import dev.tributary.operators.match.Dictionary;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.rule.Revision;
import dev.tributary.state.rule.TableRule;
import dev.tributary.state.rule.ViewRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sources a and b have one schema, but values so unlike that the matcher would keep their weights apart. */
class LikeAndWildcardsTest {
    private static final String LIKE = ", like: a";

    @TempDir
    Path folder;

    @BeforeEach
    void writeFiles() throws IOException {
        write("a/person.csv", "id,gender,weight,ssn\n1,1,70.5,x1\n2,2,81.5,x2\n3,2,64.0,x3\n");
        write("a/ward.csv", "code,floor\nw,1\n");
        write("other/note.csv", "text\nhello\n");
        write("b/person.csv", "id,gender,weight,ssn,pet\n1,2,heavy,y1,cat\n2,1,light,y2,dog\n");
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), text);
    }

    private Pipeline pipeline(String keysOfB, String tables) throws IOException {
        write("p.yaml", """
                name: p
                sources:
                  - {name: a, type: files, path: a/*.csv, quiet: 1ms, mask: {person.ssn: exclude}}
                  - {name: other, type: files, path: other/*.csv}
                  - {name: b, type: files, path: b/*.csv, quiet: 1ms%s}
                tables: {%s}
                """.formatted(keysOfB, tables));
        return PipelineFile.read(folder.resolve("p.yaml"), Map.of("TRIBUTARY_MASK_KEY", "a secret of some length"));
    }

    private Catalog plan(String keysOfB, String tables) throws Exception {
        return Planner.plan(pipeline(keysOfB, tables), null).catalog();
    }

    private static Mapping mapping(Catalog catalog, String table) {
        return catalog.mappingsOf(TableId.parse(table)).get(0);
    }

    private static String place(Catalog catalog, String table) {
        Mapping mapping = mapping(catalog, table);
        return mapping.bindings().stream().map(Binding::column).collect(joining(" ", mapping.target() + ": ", ""));
    }

    @Test
    void aSourceTakesTheMappingMasksAndRulesOfTheOneItIsLike() throws Exception {
        Catalog catalog = plan(LIKE, """
                patient: {from: a.person, columns: {sex: {from: a.person.gender, values: {a: {1: M, 2: F}}}}},
                unit: {from: a.ward, columns: {level: {from: a.ward.floor, missing: {a.ward: [0]}}}}""");

        assertThat(place(catalog, "b.person")).isEqualTo("patient: id sex weight pet");
        assertThat(mapping(catalog, "b.person").bindings().get(1).values()).isEqualTo(Map.of("1", "M", "2", "F"));
    }

    @Test
    void whatTheFileSaysOfTheFollowerItselfComesFirst() throws Exception {
        Catalog catalog = plan(LIKE + ", mask: {person.pet: exclude}", """
                person: {columns: {
                  gender: {values: {a.person: {1: M, 2: F}, b: {1: F, 2: M}}},
                  kg: {from: a.person.weight},
                  build: {from: b.person.weight}}}""");

        assertThat(place(catalog, "b.person")).isEqualTo("person: id gender build");
        assertThat(mapping(catalog, "b.person").bindings().get(1).values()).isEqualTo(Map.of("1", "F", "2", "M"));
    }

    @Test
    void aFollowersRowsLookInItsOwnTablesAndRankAfterTheOriginals() throws Exception {
        List<TableRule> rules = pipeline(LIKE, """
                        person: {match-on: [id], priority: [a, other]},
                        visit: {references: {x: {table: person, source: a, column: {a: id}}}}""").rules().tables();

        assertThat(rules.get(0).grouping().consolidation().priority()).containsExactly("a", "b", "other");
        assertThat(rules.get(1).modelling().references()).singleElement().satisfies(reference -> {
            assertThat(reference.sources()).isEqualTo(Map.of("a", "a", "other", "a", "b", "b"));
            assertThat(reference.keys()).isEqualTo(Map.of("a", "id", "b", "id"));
        });
    }

    @Test
    void likeMovesALoadedSourceAndItFollowsLaterEdits() throws Exception {
        String mask = ", mask: {person.ssn: exclude}";
        Pipeline apart = pipeline(mask, "");
        Dictionary dictionary = new Dictionary(new Revision(1, apart.rules()));
        String before = place(dictionary.admit(Planner.plan(apart, null).survey()), "b.person");
        List<Pipeline> edits = List.of(
                pipeline(LIKE, ""),
                pipeline(LIKE, "patient: {from: a.person, columns: {kg: {from: a.person.weight}}}"),
                pipeline(LIKE, ""));

        assertThat(before).isNotEqualTo("person: id gender weight pet");
        assertThat(edits)
                .map(edit -> dictionary.revise(
                        List.of(new Revision(dictionary.revision().number() + 1, edit.rules())), List.of()))
                .map(catalog -> place(catalog, "b.person"))
                .containsExactly(
                        "person: id gender weight pet", "patient: id gender kg pet", "person: id gender weight pet");
    }

    @Test
    void aFollowerHasItsOriginalsViewsOverItsOwnTables() throws IOException {
        write("p.yaml", """
                name: p
                sources:
                  - name: a
                    type: files
                    path: a/*.csv
                    views:
                      adult: {sql: "select 'a.x' as t, data.id from a.person data"}
                      floor: {sql: select * from ward}
                  - {name: b, type: files, path: b/*.csv, like: a, views: {floor: {sql: select * from a.ward}}}
                """);

        assertThat(PipelineFile.read(folder.resolve("p.yaml")).rules().views())
                .filteredOn(view -> view.table().source().equals("b"))
                .map(ViewRule::sql)
                .containsExactly("select 'a.x' as t, data.id from `b`.person data", "select * from a.ward");
    }

    @Test
    void likeNamesASourceAbove() {
        assertThatThrownBy(() -> pipeline(", like: b", ""))
                .hasMessageContaining("line 5: \"like\" must name a source that is listed above this one");
    }

    @Test
    void aStarInFromPinsAllThatItMatchesAndYieldsToAnExactPin() throws Exception {
        Catalog catalog = plan("", """
                rest: {from: "a.*"},
                patient: {from: "*.pers*", columns: {kg: {from: "*.*.weight"}, build: {from: b.person.weight}}}""");

        assertThat(place(catalog, "a.person")).isEqualTo("patient: id gender kg");
        assertThat(place(catalog, "b.person")).isEqualTo("patient: id gender_b build ssn pet");
        assertThat(place(catalog, "a.ward")).isEqualTo("rest: code floor");
    }

    @Test
    void aStarThatMatchesNothingIsAMistake() {
        assertThatThrownBy(() -> plan("", "patient: {from: 'a.pat*'}"))
                .hasMessageContaining("There is no source table a.pat*.");
        assertThatThrownBy(() -> plan("", "patient: {from: 'z*.person'}"))
                .hasMessageContaining("names no source of this file");
    }
}
