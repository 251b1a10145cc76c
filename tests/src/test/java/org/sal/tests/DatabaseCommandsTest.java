package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sal.api.AnalysisModule;

/** The commands on a real PostgreSQL, through the launcher. */
class DatabaseCommandsTest {
    private final Postgres postgres = Postgres.newDatabase();

    @TempDir
    Path folder;

    private Run sal(Object... arguments) {
        return Run.with(
                Postgres.LOGIN,
                "",
                Stream.concat(Stream.of(arguments), Stream.of("--data", postgres.url()))
                        .toArray());
    }

    private static Map<String, String> digests(Run run) throws IOException {
        Map<String, String> digests = new TreeMap<>();
        run.json()
                .get("results")
                .forEach(result -> digests.put(
                        result.get("module").asText(), result.get("digest").asText()));
        return digests;
    }

    private List<Long> storedAndDuplicate(Path log) throws IOException {
        JsonNode report = sal("ingest", log, "--output", "json").json();
        return List.of(report.get("stored").asLong(), report.get("duplicate").asLong());
    }

    @Test
    void everyModuleGivesTheDigestThatItGivesOnFiles() throws IOException {
        List<String> modules =
                Lab.BUILT_IN.all().stream().map(AnalysisModule::id).toList();
        List<String> analyze = new ArrayList<>(List.of("analyze", "--env", "samples/network.yaml", "--output", "json"));
        modules.forEach(module -> analyze.addAll(List.of("--module", module)));
        Path rule = Files.writeString(folder.resolve("rule.yml"), """
            title: Secure shell
            logsource: {}
            detection: {port: {target_port: 22}, condition: port}
            """);
        Path feed = Files.writeString(folder.resolve("feed.txt"), "192.0.2.10\n");
        analyze.addAll(List.of("--set", "sigma.rules=" + rule, "--set", "intel.feeds=" + feed));
        sal("ingest", "samples/alerts", "--output", "json").json();
        Map<String, String> stored = digests(sal(analyze.toArray()));
        analyze.add("samples/alerts");
        assertThat(stored).containsOnlyKeys(modules).isEqualTo(digests(Run.sal(analyze.toArray())));
    }

    @Test
    void eachRecordIsImportedOnceAndCanBeQueriedAndRemoved() throws IOException {
        Path log = Files.writeString(
                folder.resolve("it's.csv"), "classification_text,target_port\nScan,22\nScan,22\nShell,44");
        assertThat(storedAndDuplicate(log)).containsExactly(3L, 0L);
        assertThat(storedAndDuplicate(log)).containsExactly(0L, 3L);
        Files.writeString(log, "44\nScan,80\n", StandardOpenOption.APPEND);
        assertThat(storedAndDuplicate(log)).containsExactly(2L, 2L);
        assertThat(postgres.ask("SELECT origin_line, target_port FROM sal_events ORDER BY 1"))
                .containsExactly("2|22", "3|22", "4|4444", "5|80");

        assertThat(sal("query", "classification_text:scan", "--count").out()).isEqualTo("3\n");
        assertThat(sal("query", "target_port:>1024", "--output", "raw").out()).isEqualTo("Shell,4444\n");

        assertThat(sal("imports", "--remove", log).status()).isZero();
        assertThat(postgres.ask("SELECT count(*) FROM sal_events")).containsExactly("0");
        assertThat(storedAndDuplicate(log)).containsExactly(4L, 0L);
    }

    @Test
    void someoneElsesTableGivesTheIncidentsOfTheSameEventsInAFile() throws IOException {
        postgres.ask("""
            CREATE TABLE alerts AS SELECT 100 + n AS id, (timestamp '2026-03-09 15:00' + n * interval '1 s')::text AS at,
              'Port scan' AS msg, '198.51.100.7'::inet AS src, '192.0.2.0'::inet + n AS dst, 'high' AS severity
            FROM generate_series(1, 30) n;
            INSERT INTO alerts (id, at) VALUES (999, 'soon');
            CREATE ROLE reader LOGIN PASSWORD 'reads'; GRANT SELECT ON alerts TO reader;
            """);
        Path file = Files.writeString(
                folder.resolve("same.csv"),
                IntStream.rangeClosed(1, 30)
                        .mapToObj(
                                n -> "2026-03-09T14:00:%02dZ,Port scan,198.51.100.7,192.0.2.%d,high\n".formatted(n, n))
                        .collect(Collectors.joining(
                                "", "creation_time,classification_text,source_address,target_address,severity\n", "")));
        Path mapping = Files.writeString(
                folder.resolve("map.yaml"),
                "key: id\ncreation_time: at\nclassification_text: msg\nsource_address: src\ntarget_address: dst\n");
        Path evidence = folder.resolve("evidence.csv");
        Path rejected = folder.resolve("rejected.csv");
        Run run = Run.sal(
                "analyze",
                "--data",
                postgres.url() + "?user=reader&password=reads",
                "--table",
                "alerts",
                "--mapping",
                mapping,
                "--timezone",
                "Europe/Berlin",
                "--evidence",
                evidence,
                "--rejected",
                rejected,
                "--output",
                "json");
        assertThat(digests(run)).isEqualTo(digests(Run.sal("analyze", file, "--output", "json")));
        assertThat(run.json().get("rejected").asLong()).isEqualTo(1);
        assertThat(Files.readAllLines(evidence)).hasSize(31).contains("incidents,1,public.alerts,130");
        assertThat(Files.readString(rejected)).contains("public.alerts,999,", "at=soon");

        Run query = sal(
                "query",
                "target_address:192.0.2.0/29",
                "--until",
                "2026-03-09T14:00:05Z",
                "--timezone",
                "+01:00",
                "--count",
                "--table",
                "alerts",
                "--mapping",
                mapping);
        assertThat(query.out()).isEqualTo("4\n");
        assertThat(query.err()).contains("public.alerts:999: ");
        assertThat(sal("analyze", "--table", "alerts", "--mapping", mapping, "--strict")
                        .status())
                .isEqualTo(1);
        sal("ingest", file, "--table", "alerts").assertFails(2, "only reads");
    }

    @Test
    void failuresAreOneSentenceWithoutThePassword() throws IOException {
        String secret = "?user=sal&password=hunter2";
        int closed;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closed = free.getLocalPort();
        }
        assertFails(Run.sal("query", "--data", postgres.url() + secret), 1, "password authentication failed");
        assertFails(
                Run.sal("query", "--data", "jdbc:postgresql://127.0.0.1:" + closed + "/sal" + secret),
                1,
                "no server answers");
        assertFails(Run.sal("query", "--data", "jdbc:postgresql://127.0.0.1:port" + secret), 2, "not a valid URL");
        assertFails(Run.sal("query", "--data", postgres.url().replace("//", "//sal:hunter2@")), 2, "SAL_DB_PASSWORD");
        assertFails(Run.sal("query", "--data", "jdbc:unknown:sal" + secret), 2, "SAL_DB_DRIVER");
        assertFails(Run.sal("query", "--data", postgres.url().substring("jdbc:".length()) + secret), 2, postgres.url());
        assertFails(Run.sal("check", "--data", postgres.url() + secret), 2, "data folder");
        assertFails(Run.sal("analyze", postgres.url() + secret), 2, "--data");
        assertFails(Run.sal("imports", postgres.url() + secret), 2, postgres.url());
        assertFails(sal("query"), 1, "sal ingest");
        assertFails(sal("query", "--mapping", "map.yaml"), 2, "--table");
    }

    private static void assertFails(Run run, int status, String words) {
        run.assertFails(status, words);
        assertThat(run.err()).doesNotContain("hunter2");
    }

    @Test
    void aDriverThatIsNotShippedIsLoadedFromItsJar() throws IOException, URISyntaxException {
        Path jar = Path.of(org.sqlite
                .JDBC
                .class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Map<String, String> driver =
                Map.of("SAL_DB_DRIVER", jar.toString(), "SAL_DATA", "jdbc:sqlite:" + folder.resolve("sal.db"));
        Run.with(driver, "{\"n\":1}\n{\"n\":2}\n", "ingest", "-", "--output", "json")
                .json();
        assertThat(Run.with(driver, "", "query", "n:2", "--count").out()).isEqualTo("1\n");
    }
}
