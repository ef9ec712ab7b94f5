package dev.tributary.jobs.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tributary.jobs.cli.Tributary;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

class DbtSourcesTest {
    @Test
    void planPrintsTheTablesWithTheirSourcesAndJoins(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("shop.csv"), "id,no,{{ town }}\n1,7,Ely\n");
        Files.writeString(folder.resolve("sale.csv"), "id,shop_id\n1,1\n");
        Path file = Files.writeString(folder.resolve("p.yaml"), """
                name: my-shops
                sources: [{name: s, type: files, path: '*.csv', quiet: 1ms}]
                tables: {shop: {kind: dimension}, sale: {kind: fact, references: {shop_id: shop}}}
                """);
        StringWriter out = new StringWriter();

        int status = Tributary.run(
                new String[] {"plan", file.toString(), "--dbt"}, new PrintWriter(out), new PrintWriter(out));

        assertThat(status).as("%s", out).isZero();
        JsonNode source = new ObjectMapper()
                .valueToTree(new Load(LoadSettings.builder().build()).loadFromString(out.toString()))
                .at("/sources/0");
        assertThat(source.at("/name").asText()).isEqualTo("my_shops");
        assertThat(source.at("/tables/0/description").asText()).isEqualTo("A fact. From s.sale.");
        assertThat(source.at("/tables/0/columns/6/name").asText()).isEqualTo("shop_id_sk");
        assertThat(source.at("/tables/0/columns/6/tests/0/relationships").toString())
                .isEqualTo("{\"to\":\"source('my_shops', 'shop')\",\"field\":\"_sk\"}");
        assertThat(out.toString()).contains("- name: \"no\"", "town }}").doesNotContain("{{");
    }
}
