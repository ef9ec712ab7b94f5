package dev.tributary.jobs.review.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.jobs.decision.DecisionsFile;
import dev.tributary.state.Refusal;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the server admits and refuses. Its pipeline has never run, so the proposals come from the sources' samples. */
class ReviewServerTest {
    private static Path file;
    private static ReviewServer server;
    private static String page;
    private static String host;

    @BeforeAll
    static void serve(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("a.csv"), "age,sex\n" + "30,M\n41,F\n52,M\n".repeat(20));
        Files.writeString(folder.resolve("b.csv"), "age,gender\n" + "30,1\n41,2\n52,1\n".repeat(20));
        file = Files.writeString(folder.resolve("pipeline.yaml"), """
                name: test
                sources:
                  - {name: a, type: files, table: patient, path: a.csv, quiet: 100ms}
                  - {name: b, type: files, table: patient, path: b.csv, quiet: 100ms}
                """);
        server = ReviewServer.start(file, 0);
        page = server.address().getRawPath();
        host = "Host: " + server.address().getAuthority();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    /** By hand, because the JDK's client does not let a caller set Host. */
    private static String send(String request, String body, String... headers) throws IOException {
        try (Socket socket =
                new Socket(server.address().getHost(), server.address().getPort())) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\nContent-Length: "
                                    + body.length() + "\r\nConnection: close\r\n\r\n" + body)
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static String call(String name, String body) throws IOException {
        return send("POST " + page + "api/" + name, body, host);
    }

    @Test
    void thePageIsOnLoopbackAndForbidsOtherContentFramesAndReferrers() throws IOException {
        assertThat(server.address().toString()).matches("http://127\\.0\\.0\\.1:\\d+/[\\w-]{32}/");
        assertThat(send("GET " + page, "", host))
                .startsWith("HTTP/1.1 200")
                .contains("default-src 'none'", "frame-ancestors 'none'", "no-referrer", "no-store", "nosniff")
                .doesNotContain("unsafe-", "Access-control", "Set-cookie");
        assertThat(send("GET " + page.replaceFirst("/$", ""), "", host)).contains("303", "Location: " + page);
    }

    @Test
    void nothingIsServedWithoutTheWholeToken() throws IOException {
        for (String start : List.of("/", page.substring(0, 32) + "/", page.replaceFirst("/$", "x/"), "/x" + page)) {
            for (String request : List.of("GET " + start, "GET " + start + "main.js", "POST " + start + "api/list")) {
                assertThat(send(request, "{}", host))
                        .as(request)
                        .startsWith("HTTP/1.1 403")
                        .doesNotContain(page);
            }
        }
    }

    @Test
    void otherHostsAndOriginsAreRefusedEvenWithTheToken() throws IOException {
        String list = "POST " + page + "api/list";
        int port = server.address().getPort();
        for (String foreign : List.of(
                "Host: rebound.example:" + port,
                "Host: 127.0.0.1",
                "Accept: */*",
                host + "\r\nHost: rebound.example",
                host + "\r\nOrigin: http://127.0.0.1:" + (port + 1),
                host + "\r\nOrigin: null",
                host + "\r\nSec-Fetch-Site: same-site\r\nSec-Fetch-Dest: empty")) {
            assertThat(send(list, "{}", foreign)).as(foreign).startsWith("HTTP/1.1 403");
        }
        assertThat(send(list, "{}", "Host: localhost:" + port, "Origin: http://localhost:" + port))
                .startsWith("HTTP/1.1 200");
    }

    @Test
    void onlyThePagesOwnFilesAreServedAndAGetDecidesNothing() throws IOException {
        for (String path : List.of("../link.sql", "%2e%2e/link.sql", "../../../report/page.mustache", "none.js")) {
            assertThat(send("GET " + page + path, "", host)).as(path).startsWith("HTTP/1.1 404");
        }
        assertThat(send("GET " + page + "api/accept", "", host)).startsWith("HTTP/1.1 405");
    }

    @Test
    void aMalformedCallIsRefusedWithAReason() throws IOException {
        for (String body :
                List.of("", "null", "{", "{\"ids\": 7}", "{\"ids\": [null]}", "{\"codes\": {\"a\": null}}")) {
            assertThat(call("accept", body)).as(body).startsWith("HTTP/1.1 400");
        }
        assertThat(call("link", "{\"first\": 7, \"second\": 8}")).contains(" 400 ", "No row has the handle 7.");
        assertThat(call("rows", "{\"table\": \"pg_authid\"}")).contains(" 409 ", "no linked table pg_authid");
        assertThat(call("accept", "{\"ids\": [\"nothing\"]}")).contains(" 409 ", "no open proposal has the id nothing");
        assertThat(DecisionsFile.beside(file)).doesNotExist();
    }

    @Test
    void beforeTheFirstRunAProposalHasItsEvidenceAndNoCounts() throws IOException {
        String request = call("list", "{}").replaceFirst("(?s).*?\"id\":(\"\\w+\").*", "{\"ids\": [$1]}");
        assertThat(call("evidence", request)).contains("\"name\":\"gender\"", "\"value\":\"M\"", "\"from\":\"2\"");
        assertThat(call("effect", request)).contains("\"sentences\":[\"No job is running. The next run applies it.\"]");
        assertThat(call("status", "{}")).contains("Nothing is loaded yet.");
    }

    @Test
    void aPortThatIsTakenIsRefusedWithARemedy() {
        assertThatThrownBy(() -> ReviewServer.start(file, server.address().getPort()))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("Name another with --port");
    }
}
