package dev.tributary.jobs.review;

import com.google.common.collect.MoreCollectors;
import dev.tributary.jobs.plan.Proposal;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.rule.ColumnRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A pipeline of two files that differ in a coding, a unit and a spelling. No run has loaded it. */
abstract class TwoClinics {

    static final String SOURCES = """
            name: clinics
            sources:
              - {name: a, type: files, table: patient, path: a.csv}
              - {name: b, type: files, table: patient, path: b.csv}
            """;
    static final String CODES = "Put b.patient.gender into patient.sex";
    static final String UNITS = "Put b.patient.cholesterol into patient.chol";
    static final Signature ANA = new Signature("ana", "asked the clinic");

    @TempDir
    Path folder;

    Path file;
    Review review;

    @BeforeEach
    void twoClinics() throws IOException {
        write(
                "a.csv",
                "age,sex,chol,country,ssn",
                i -> (30 + i) + (i % 3 == 0 ? ",F," : ",M,") + (170 + i) + (i % 4 == 0 ? ",France" : ",United Kingdom")
                        + ",123-45-" + (1000 + i));
        write(
                "b.csv",
                "age,gender,cholesterol,country",
                i -> (30 + i)
                        + (i % 3 == 0 ? ",2," : ",1,")
                        + (i == 1 ? "0" : (4 + i / 20) + "." + i % 10)
                        + (i % 2 == 0 ? ",UK" : ",France"));
        file = Files.writeString(folder.resolve("clinics.yaml"), SOURCES);
        review = Review.open(file);
    }

    void write(String name, String header, IntFunction<String> row) throws IOException {
        Files.write(
                folder.resolve(name),
                Stream.concat(Stream.of(header), IntStream.range(0, 60).mapToObj(row))
                        .toList());
    }

    String id(String title) throws SQLException {
        return review.list().open().stream()
                .filter(each -> each.title().contains(title))
                .map(Proposal::id)
                .collect(MoreCollectors.onlyElement());
    }

    Consequences decide(Choice... choices) throws SQLException {
        return review.decide(List.of(choices), ANA, loss -> {});
    }

    Decision.Placement placement(String column) throws SQLException {
        return review.list().catalog().decisions().stream()
                .filter(decision -> decision.table().source().equals("b"))
                .flatMap(decision -> decision.columns().stream())
                .filter(placed -> placed.source().equals(column))
                .collect(MoreCollectors.onlyElement());
    }

    ColumnRule rule(String column) {
        return review.pipeline().rules().table("patient").orElseThrow().columns().stream()
                .filter(rule -> rule.name().equals(column))
                .collect(MoreCollectors.onlyElement());
    }

    Path decisions() {
        return folder.resolve("clinics.decisions.yaml");
    }
}
