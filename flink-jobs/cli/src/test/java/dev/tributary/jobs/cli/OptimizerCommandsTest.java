package dev.tributary.jobs.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.tributary.state.serializer.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptimizerCommandsTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path directory;

    @Test
    void centersAreInTheFilesUnitsAndOrder() throws IOException {
        assertThat(run("x,name,same,y|0,a,7,100|2,b,7,100|50,c,7,300|50,d,7,304", "cluster --k 2 --raw --ignore name"))
                .isZero();

        assertThat(result().fieldNames()).toIterable().containsExactly("k", "sse", "centers");
        assertThat(result().get("sse").asDouble()).isCloseTo(10, within(1e-9));
        double[][] centers = Json.read(result().get("centers").toString(), double[][].class);
        assertThat(centers[0]).containsExactly(new double[] {1, 7, 100}, within(1e-9));
        assertThat(centers[1]).containsExactly(new double[] {50, 7, 302}, within(1e-9));
    }

    @Test
    void aGapCountsAsTheMeanAndIsMentioned() throws IOException {
        assertThat(run("x,y|1,0|,1|5,2", "cluster --k 1 --json")).isZero();

        assertThat(result().at("/centers/0/0").asDouble()).isCloseTo(3, within(1e-9));
        assertThat(result().get("sse").asDouble()).isCloseTo(6, within(1e-9));
        assertThat(err.toString()).contains("Gaps", "\"x\"").doesNotContain("\"y\"");
    }

    @Test
    void reduceDropsWhatFollowsFromTheRest() throws IOException {
        assertThat(run("a,b,sum,same|1,5,6,0|2,1,3,0|4,4,8,0|7,2,9,0", "reduce --keep 0.99"))
                .isZero();

        assertThat(result().fieldNames()).toIterable().containsExactly("kept", "retained", "retained_held_out");
        assertThat(result().get("kept")).hasSize(2);
        assertThat(result().get("retained").asDouble()).isCloseTo(1, within(1e-9));
        assertThat(result().get("retained_held_out").isNull()).isTrue();
    }

    @Test
    void aDroppedCategoryIsExplainedAndAListedColumnStays() throws IOException {
        String rows = IntStream.range(0, 20)
                .mapToObj(i -> "|" + i + "," + 2 * i + "," + i % 2 + "," + (i % 2 == 0 ? "M" : "F"))
                .collect(Collectors.joining());
        assertThat(run("a,twice,code,sex" + rows, "reduce --always twice --unseen --explain"))
                .isZero();
        assertThat(result().get("kept")).hasToString("[\"twice\",\"code\"]");
        assertThat(result().get("dropped").findValues("predictors")).hasToString("[[\"twice\"], [\"code\"]]");
    }

    @Test
    void clustersAreDescribedInTheFilesUnits() throws IOException {
        assertThat(run(
                        "age,glucose,pulse" + "|20,80,60|22,84,70|70,160,70|74,170,60".repeat(3),
                        "cluster --k 2 --raw --explain"))
                .isZero();
        assertThat(result().get("clusters").findValuesAsText("description"))
                .containsExactly("younger (age 21), low glucose (82)", "older (age 72), high glucose (165)");
        assertThat(result().get("clusters").findValuesAsText("rows")).containsExactly("6", "6");
    }

    @Test
    void theDescriptionOfAClusterOfFewRowsQuotesNoValue() throws IOException {
        assertThat(run("age,glucose,pulse|20,80,60|22,84,70|70,160,70|74,170,60", "cluster --k 2 --raw --explain"))
                .isZero();
        assertThat(result().get("clusters").findValuesAsText("description"))
                .containsExactly("younger, low glucose", "older, high glucose");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            x|1|2|3;             reduce --keep 95;    2; --keep is a share
            x|1|2|3;             reduce --keep NaN;   2; --keep is a share
            x|1|2|3;             cluster --k 0;       2; --k is auto or a whole number
            x|1|2|3;             cluster --ignore z;  2; Cannot ignore "z"
            x|1|2|3;             reduce --ignore x;   2; leaves no column
            x,y|1,a|2,b|3,c;     reduce;              1; other than numbers in "y"
            x|1|2;               reduce;              1; at least 3 rows, and has 2
            x|1|1|1;             reduce;              1; no column of numbers varies
x|1|2|3;             reduce --always z;   2; --always names "z"
            x|1|1|2;             cluster --k 3;       1; different rows, and it has 2
            x,y|1,|2,|3,;        cluster;             1; "y" has no values
            x|1e+200|2e+200|9e+200; cluster --k 1 --raw; 1; too large
            """)
    void badInputIsNamed(String lines, String command, int status, String message) throws IOException {
        assertThat(run(lines, command)).isEqualTo(status);
        assertThat(err.toString()).contains(message);
        assertThat(out.toString()).isEmpty();
    }

    private int run(String lines, String command) throws IOException {
        Path file = Files.writeString(directory.resolve("data.csv"), lines.replace('|', '\n') + "\n");
        String[] arguments = Stream.concat(Splitter.on(' ').splitToStream(command), Stream.of(file.toString()))
                .toArray(String[]::new);
        return Tributary.run(arguments, new PrintWriter(out), new PrintWriter(err));
    }

    private JsonNode result() {
        return Json.read(out.toString(), JsonNode.class);
    }
}
