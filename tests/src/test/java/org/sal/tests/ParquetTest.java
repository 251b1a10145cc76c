package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sal.api.Times;

/** Files from the built product, which has no Hadoop, as DuckDB reads them. */
class ParquetTest {
    @TempDir
    Path folder;

    private void convert(Path input, String heap) throws IOException {
        ProcessBuilder process = new ProcessBuilder(
                        Project.ROOT.resolve("sal").toString(),
                        "convert",
                        input.toString(),
                        "--to",
                        "parquet",
                        "--year",
                        "2026",
                        "--timezone",
                        "UTC")
                .redirectOutput(folder.resolve("out.parquet").toFile());
        process.environment().put("SAL_LIB", Project.ROOT.resolve("target/lib").toString());
        process.environment().put("SAL_HEAP", heap);
        Run run = Run.of(process, "");
        assertThat(run.err()).isEmpty();
        assertThat(run.status()).isZero();
    }

    private void convert(String jsonLines) throws IOException {
        convert(Files.writeString(folder.resolve("in.json"), jsonLines), "256m");
    }

    /** Each row as its values with bars between them. The file is the view {@code events}. */
    private List<String> ask(String query) throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
            Sql.ask(duck, "SET autoinstall_known_extensions = false");
            Sql.ask(duck, "CREATE VIEW events AS FROM '" + folder.resolve("out.parquet") + "'");
            return Sql.ask(duck, query);
        }
    }

    @Test
    void columnsAreTyped() throws IOException, SQLException {
        convert("""
            {"creation_time":"2026-03-09T15:07:58.000001+01:00","source_port":80,"technique":["T1","T2"],"target_userid":0,"n":-9223372036854775808,"ok":true,"score":-1.25,"ports":[1,2]}
            {"classification_text":"Scan","target_userid":"S-1-5","score":300}
            """);
        assertThat(ask("SELECT column_name, column_type FROM (DESCRIBE events)"))
                .contains(
                        "creation_time|TIMESTAMP WITH TIME ZONE",
                        "source_port|INTEGER",
                        "technique|VARCHAR[]",
                        "severity|VARCHAR",
                        "n|BIGINT",
                        "ok|BOOLEAN",
                        "score|DECIMAL(38,2)",
                        "ports|BIGINT[]");
        assertThat(
                        ask(
                                "SELECT epoch_us(creation_time), source_port, technique[2], target_userid, n, ok, score, ports[1] FROM events"))
                .containsExactly(
                        "1773065278000001|80|T2|0|-9223372036854775808|true|-1.25|1",
                        "null|null|null|S-1-5|null|null|300.00|null");
    }

    @Test
    void mixedKindsAndHugeNumbersAreJson() throws IOException, SQLException {
        convert("""
            {"x":1,"huge":1e999999}
            {"x":"1","huge":0.1}
            {"x":[true,"a"]}
            """);
        assertThat(ask("SELECT typeof(x), x::VARCHAR, huge::VARCHAR FROM events"))
                .containsExactly("JSON|1|1E+999999", "JSON|\"1\"|0.1", "JSON|[true,\"a\"]|null");
    }

    @Test
    void namesSurvive() throws IOException, SQLException {
        convert("""
            {"shape":"small","Shape":"large","a":["list"],"a.list.element":"dotted","größe (x)":"a\\u0000😀"}
            """);
        assertThat(ask("SELECT name FROM parquet_schema('" + folder.resolve("out.parquet") + "')"))
                .contains("shape", "Shape", "a.list.element");
        assertThat(ask("SELECT shape, Shape_1, a[1], \"a.list.element\", \"größe (x)\" FROM events"))
                .containsExactly("small|large|list|dotted|a\0😀");
    }

    @Test
    void theSamplesKeepTheirOrderAndValues() throws IOException, SQLException {
        convert(Project.ROOT.resolve("samples/alerts"), "256m");
        List<String> expected = new ArrayList<>();
        ObjectMapper json = new ObjectMapper();
        for (String line : Run.sal("convert", "samples/alerts", "--to", "jsonl", "--year", "2026")
                .out()
                .lines()
                .toList()) {
            JsonNode event = json.readTree(line);
            expected.add(Times.micros(Instant.parse(event.get("creation_time").asText())) + "|"
                    + event.get("classification_text").asText() + "|"
                    + event.path("target_port").asText("null"));
        }
        assertThat(ask("SELECT epoch_us(creation_time), classification_text, target_port FROM events"))
                .isNotEmpty()
                .isEqualTo(expected);
    }

    @Test
    void aFileLargerThanTheHeapIsWritten() throws IOException, SQLException {
        Path input = folder.resolve("in.json");
        Random random = new Random(1);
        byte[] noise = new byte[3000];
        try (Writer out = Files.newBufferedWriter(input)) {
            for (int n = 0; n < 30_000; n++) {
                random.nextBytes(noise);
                out.write("{\"n\":" + n + ",\"noise\":\"" + Base64.getEncoder().encodeToString(noise) + "\"}\n");
            }
        }
        convert(input, "80m");
        assertThat(Files.size(folder.resolve("out.parquet"))).isGreaterThan(80 << 20);
        assertThat(ask("SELECT count(DISTINCT n), min(length(noise)) FROM events"))
                .containsExactly("30000|4000");
    }
}
