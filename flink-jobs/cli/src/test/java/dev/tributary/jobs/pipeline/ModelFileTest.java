package dev.tributary.jobs.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.operators.settings.BadPipeline;
import dev.tributary.state.rule.DeclaredTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFileTest {
    private static final String PERSON =
            "CREATE TABLE person (id int PRIMARY KEY, name text, boss int REFERENCES person);\n";

    @TempDir
    private Path folder;

    private Pipeline read(String ddl, String tables) throws IOException {
        Files.writeString(folder.resolve("m.sql"), ddl);
        return PipelineFile.read(Files.writeString(
                folder.resolve("p.yaml"),
                "name: p\nsources: [{name: s, type: files, path: '*.csv'}]\nmodel: m.sql\ntables: {" + tables + "}"));
    }

    /** A table in one line: its columns, with ! for NOT NULL and # for a generated number, then its keys and references. */
    private static String brief(DeclaredTable table) {
        return table.name()
                + table.columns().stream()
                        .map(column -> column.name() + " " + column.type().sql() + (column.required() ? "!" : "")
                                + (column.numbered() ? "#" : ""))
                        .toList()
                + table.keys()
                + table.references().stream()
                        .map(reference -> reference.columns() + "->" + reference.table() + reference.key())
                        .toList();
    }

    @Test
    void aDumpIsReadAndWhatHasNoEffectIsSaid() throws IOException {
        Pipeline pipeline = read("""
                \\restrict abc
                ALTER TABLE ONLY public.line DROP CONSTRAINT b; DROP TABLE public.line;
                SELECT pg_catalog.set_config('search_path', '', false);
                CREATE FUNCTION public.f() RETURNS trigger LANGUAGE plpgsql AS $_$ BEGIN RETURN NEW; END; $_$;
                CREATE TABLE public."Order" ( -- it's; a comment
                    id bigint NOT NULL,
                    "Note" character varying(50) DEFAULT 'a;b'::character varying,
                    at timestamp(3) without time zone,
                    tags text[],
                    total numeric(5, 2),
                    CONSTRAINT positive CHECK ((total > (0)::numeric))
                );
                ALTER TABLE public."Order" OWNER TO me;
                ALTER TABLE public."Order" ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (SEQUENCE NAME public.s START WITH 1);
                COMMENT ON COLUMN public."Order"."Note" IS 'The buyer''s -- words';
                CREATE TABLE public.line (n smallint NOT NULL, order_id bigint, code character(2), token uuid);
                CREATE TABLE public.refund (order_id integer, n integer);
                ALTER TABLE ONLY public."Order" ADD CONSTRAINT a PRIMARY KEY (id);
                ALTER TABLE ONLY public.line ADD CONSTRAINT b PRIMARY KEY (order_id, n);
                CREATE UNIQUE INDEX c ON public.line USING btree (token);
                CREATE INDEX d ON public.line USING btree (code);
                ALTER TABLE ONLY public.line
                    ADD CONSTRAINT e FOREIGN KEY (order_id) REFERENCES public."Order"(id) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
                ALTER TABLE ONLY public.refund ADD CONSTRAINT f FOREIGN KEY (n, order_id) REFERENCES public.line(n, order_id) NOT VALID;
                CREATE TYPE public.mood AS ENUM ('sad', 'glad');
                CREATE DOMAIN public.year AS integer CONSTRAINT g CHECK ((VALUE >= 1901));
                CREATE TABLE public.day (moods public.mood[], y public.year) PARTITION BY RANGE (y);
                CREATE TABLE public.day_1 (moods public.mood[], y public.year);
                ALTER TABLE ONLY public.day ATTACH PARTITION public.day_1 FOR VALUES FROM (1) TO (2);
                ALTER TABLE ONLY public.day_1 ADD CONSTRAINT h UNIQUE (y);
                """, "Order: {columns: {id: {generate: true}}}");

        assertThat(pipeline.rules().model())
                .map(ModelFileTest::brief)
                .containsExactly(
                        "Order[id bigint!#, Note character varying(50), at timestamp(3) without time zone, tags text[], total numeric(5,2)][[id]][]",
                        "line[n smallint!, order_id bigint!#, code character(2), token uuid][[order_id, n], [token]][[order_id]->Order[id]]",
                        "refund[order_id integer#, n integer][][[order_id, n]->line[order_id, n]]",
                        "day[moods text[], y integer][][]");
        assertThat(pipeline.rules().model().get(0).columns().get(1).comment()).isEqualTo("The buyer's -- words");
        assertThat(pipeline.places().notes())
                .map(note -> note.substring(0, note.indexOf(": ") + 12))
                .containsExactly(
                        "m.sql, line 4 and 1 more: Only table",
                        "m.sql, line 7 and 1 more: A default ",
                        "m.sql, line 5: A CHECK or",
                        "m.sql, line 22: ON DELETE ",
                        "m.sql, line 25 and 1 more: An enum is",
                        "m.sql, line 27 and 1 more: Partitions");
    }

    @Test
    void theModelGoesToAClusterWithThePipelineFile() throws IOException {
        Path file = read(PERSON, "").file();

        assertThat(PipelineOutline.read(file).files()).containsExactly(file, folder.resolve("m.sql"));
    }

    @Test
    void ohdsisPlaceholdersCapitalsAndLineEndsAreRead() throws IOException {
        Pipeline pipeline = read("""
                \uFEFF--HINT DISTRIBUTE ON KEY (person_id)
                CREATE TABLE @cdmDatabaseSchema.PERSON (
                    person_id integer NOT NULL, born TIMESTAMP NULL, "offset" varchar(50) NULL, amount NUMERIC NULL, share float NULL );
                CREATE TABLE @cdmDatabaseSchema.death (person_id integer NOT NULL, note TEXT NULL );
                ALTER TABLE @cdmDatabaseSchema.person  ADD CONSTRAINT xpk_person PRIMARY KEY (person_id);
                ALTER TABLE @cdmDatabaseSchema.death  ADD CONSTRAINT fpk FOREIGN KEY (person_id) REFERENCES @cdmDatabaseSchema.PERSON (PERSON_ID);
                CLUSTER @cdmDatabaseSchema.person  USING idx_person_id""".replace("\n", "\r\n"), "");

        assertThat(pipeline.rules().model())
                .map(ModelFileTest::brief)
                .containsExactly(
                        "person[person_id integer!, born timestamp without time zone, offset character varying(50), amount numeric, share double precision][[person_id]][]",
                        "death[person_id integer!, note text][][[person_id]->person[person_id]]");
        assertThat(pipeline.places().notes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CREATE TABLE t (a int,~ b int,, c int)                     | line 3: This is not SQL that a model can have, at or just before ","
            CREATE TABLE t (a int,~ b mood)                            | line 3: Column b has the type mood, which a model cannot have
            CREATE TABLE t (a int,~ b int NOT NUL)                     | line 3: Cannot read "not nul" in the definition of column b
            CREATE TABLE t (a int, a text)                             | line 2: Table t has column a twice
            CREATE TABLE t (a text DEFAULT 'x)                         | line 2: This is not SQL
            CREATE TABLE t (_a int)                                    | line 2: "_a" starts with an underscore
            CREATE TABLE t (a int REFERENCES persons)                  | line 2: The model has no table persons. Did you mean "person"?
            CREATE TABLE t (a text REFERENCES person)                  | line 2: The foreign key (a) of t is text, but person.id is integer
            CREATE TABLE t (a text REFERENCES person (name))           | line 2: The foreign key (a) of t must name the primary key or a unique key
            CREATE TABLE t (a int) INHERITS (person)                   | line 2: Table t must list all its columns
            CREATE TABLE t (a int, LIKE person)                        | line 2: Table t must list all its columns
            CREATE TABLE t (a int)~CREATE TABLE u (a int)              | line 3: This is not SQL that a model can have, at or just before "CREATE"
            CREATE TABLE t (a int, UNIQUE NULLS NOT DISTINCT (a))      | line 2: A model cannot have NULLS NOT DISTINCT
            CREATE TABLE other.person (a int)                          | line 2: Table person is already created in m.sql, line 1
            ALTER TABLE person ADD PRIMARY KEY (name)                  | line 2: Table person has a second primary key
            ALTER TABLE person ADD UNIQUE (nam)                        | line 2: Table person has no column nam. Did you mean "name"?
            ALTER TABLE person DROP COLUMN name                        | line 2: A model cannot have this statement
            DROP TABLE person                                          | line 2: A model cannot drop table person after it is created
            COMMENT ON COLUMN person.nme IS 'x'                        | line 2: Table person has no column nme
            INSERT INTO person VALUES (1)                              | line 2: A model holds no rows
            """)
    void aMistakeInTheDdlIsNamedWithItsFileAndLine(String statement, String message) {
        assertThatThrownBy(() -> read(PERSON + statement.replace('~', '\n'), ""))
                .isInstanceOf(BadPipeline.class)
                .hasMessageContaining("m.sql, " + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            persn: {filter: id > 0}                          | The model has no table "persn". Did you mean "person"?
            person: {columns: {nam: {from: s.t.n}}}          | has no column "nam", and no rule reads it. Did you mean "name"?
            person: {derive: {extra: id + 1}}                | has no column "extra", and no rule reads it
            person: {columns: {name: {type: integer}}}       | The model gives name its type
            person: {columns: {name: {generate: true}}}      | needs an integer column that is a key by itself
            person: {columns: {boss: {fill: mean}}}          | can only put a constant
            person: {cluster: {k: 2}}                        | cannot have "reduce", "cluster" or "series"
            t: {from: s.t, columns: {id: {generate: true}}}  | needs a column of the "model", and that has no t.id
            """)
    void aRuleThatContradictsTheModelIsRefused(String tables, String message) {
        assertThatThrownBy(() -> read(PERSON, tables))
                .hasMessageContaining("p.yaml, line 4: ")
                .hasMessageContaining(message);
    }
}
