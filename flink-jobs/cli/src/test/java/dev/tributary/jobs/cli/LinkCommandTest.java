package dev.tributary.jobs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tributary.state.serializer.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkCommandTest {
    @TempDir
    Path folder;

    @Test
    void filesWithOtherHeadersAreLinkedAndADoubtfulPairIsPossible() throws IOException {
        Path north = write("north.csv", """
                no,first_name,last_name,dob,street
                001,Margaret,Novak,1961-03-09,12 Mill Lane
                002,Simon,Okafor,1975-08-21,3 Quay Road
                003,John,Doe,1990-01-17,9 Castle Hill
                """);
        Path south = write("south.csv", """
                Name;Geburtsdatum;Anschrift;No
                "Novak, Peggy";09.03.1961;12 Mill Ln;a
                "Okafor, Victor";02.11.1948;3 Quay Road;b
                "Doe, John";17.01.1990;9 Castle Hill;c
                """);
        Invocation link = Invocation.of("link", north, south, "--id", "no");
        assertThat(link.status()).as(link.err()).isZero();
        JsonNode json = Json.read(link.out(), JsonNode.class);
        assertThat(json.get("rows"))
                .map(row -> row.get("source").asText() + " " + row.get("id").asText() + " " + row.get("entity"))
                .containsExactly("north 001 1", "north 002 2", "north 003 3", "south a 1", "south b 4", "south c 5");
        assertThat(json.get("possible")).hasSize(1);
        JsonNode possible = json.get("possible").get(0);
        assertThat(possible.findValuesAsText("id")).containsExactly("003", "c");
        assertThat(possible.get("why").asText()).endsWith("Not linked, because a name is a placeholder.");
    }

    @ParameterizedTest
    @CsvSource({
        "key, 'it has no column key. Name one of these as --id: id, name, town.'",
        "name, its row 2 repeats the name Ann",
        "town, its row 1 has no town"
    })
    void aColumnThatDoesNotIdentifyEachRowIsRefused(String id, String reason) throws IOException {
        Invocation link =
                Invocation.of("link", write("people.csv", "id,name,town\n1,Ann,\n2,Ann,Oakton\n"), "--id", id);
        assertThat(link.status()).isNotZero();
        assertThat(link.err()).contains(reason);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
