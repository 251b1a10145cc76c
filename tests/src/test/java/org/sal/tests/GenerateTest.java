package org.sal.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sal.api.environment.Environment;
import org.sal.api.environment.Host;
import org.sal.engine.generate.Generator;
import org.sal.engine.generate.Recipe;
import org.sal.engine.generate.SensorFormat;

class GenerateTest {
    private static final String NETWORK = "samples/network.yaml";
    private static final Environment COMPANY =
            Surroundings.read(Project.ROOT.resolve(NETWORK)).merged();

    @TempDir
    Path folder;

    private record Generated(String alerts, List<List<String>> truth) {
        static Generated of(Environment environment, Recipe recipe, SensorFormat format) throws IOException {
            Generator generator = new Generator(environment, recipe);
            ByteArrayOutputStream alerts = new ByteArrayOutputStream();
            ByteArrayOutputStream truth = new ByteArrayOutputStream();
            generator.writeAlerts(format, alerts);
            generator.writeTruth(truth);
            return new Generated(
                    alerts.toString(UTF_8),
                    truth.toString(UTF_8)
                            .lines()
                            .skip(1)
                            .map(row -> List.of(row.split(",", -1)))
                            .toList());
        }

        List<String> steps() {
            return truth.stream()
                    .map(row -> String.join(" ", row.subList(0, 4)))
                    .distinct()
                    .toList();
        }
    }

    private static List<JsonNode> readBack(String alerts, Path folder) throws IOException {
        Run run = Run.sal("convert", Files.writeString(folder.resolve("alerts"), alerts), "--to", "jsonl", "--strict");
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.err()).doesNotContain("year");
        return new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(run.out())
                .readAll();
    }

    @Test
    void everyFormatReadsBackAsTheSameAlertsInTimeOrderAndTheTruthFindsThem() throws IOException {
        Set<List<List<String>>> readings = new HashSet<>();
        for (SensorFormat format : SensorFormat.values()) {
            Generated made = Generated.of(COMPANY, new Recipe(2_000, 7, 3, 0, 24, 20), format);
            List<JsonNode> events = readBack(made.alerts(), folder);
            assertThat(events).hasSize(2_000);
            assertThat(events.stream()
                            .map(event ->
                                    Instant.parse(event.get("creation_time").asText()))
                            .toList())
                    .isSorted();
            readings.add(events.stream()
                    .map(event -> Stream.of(
                                    "creation_time",
                                    "classification_text",
                                    "signature_id",
                                    "category",
                                    "severity",
                                    "protocol",
                                    "source_address",
                                    "source_port",
                                    "target_address",
                                    "target_port")
                            .map(field -> event.get(field).asText())
                            .toList())
                    .toList());
            List<String> lines = made.alerts().lines().toList();
            Set<String> exploited = new HashSet<>();
            for (List<String> row : made.truth()) {
                String line = lines.get(Integer.parseInt(row.get(5)) - 1);
                assertThat(COMPANY.host(row.get(2)).orElseThrow().addresses()).anyMatch(line::contains);
                if (line.contains(row.get(3))) {
                    exploited.add(row.get(0) + " " + row.get(1));
                }
            }
            assertThat(exploited).hasSize(3 * 4);
            if (format != SensorFormat.SNORT) {
                assertThat(events)
                        .filteredOn(event ->
                                event.get("classification_text").asText().contains("CVE-"))
                        .allMatch(event -> event.get("classification_text")
                                .asText()
                                .contains(event.get("reference").get(0).asText()));
            }
        }
        assertThat(readings).hasSize(1);
    }

    @Test
    void eachAttackWalksInwardThroughAThousandHostsFromItsOwnSource() throws IOException {
        String networks = IntStream.range(0, 10)
                .mapToObj(n -> "  n" + n + ": 10." + n + ".0.0/24\n")
                .collect(Collectors.joining());
        String hosts = IntStream.range(0, 1_000)
                .mapToObj(h -> "  h" + h + ": {addresses: [10." + h / 100 + ".0." + h % 100
                        + (h % 100 < 3 && h < 900 ? ", 10." + (h / 100 + 1) + ".0." + (200 + h % 100) : "")
                        + "], vulnerabilities: CVE-2020-" + (1_000 + h) + "}\n")
                .collect(Collectors.joining());
        Environment chain = Surroundings.of("entry: n0\nnetworks:\n" + networks + "hosts:\n" + hosts);
        Generated made = Generated.of(chain, new Recipe(5_000, 1, 5, 0, 24, 20), SensorFormat.EVE);
        List<String> lines = made.alerts().lines().toList();
        Set<String> outsiders = new HashSet<>();
        Map<Integer, String> taken = new HashMap<>();
        for (List<String> row : made.truth()) {
            int step = Integer.parseInt(row.get(1));
            JsonNode alert = new ObjectMapper().readTree(lines.get(Integer.parseInt(row.get(5)) - 1));
            if (alert.at("/alert/signature").asText().contains(row.get(3))) {
                String source = alert.get("src_ip").asText();
                assertThat(chain.networkOf(alert.get("dest_ip").asText())).isEqualTo("n" + (step - 1));
                assertThat(chain.host(row.get(2)).orElseThrow().vulnerabilities())
                        .contains(row.get(3));
                assertThat(chain.host(source).map(Host::name).orElse(null)).isEqualTo(taken.get(step - 1));
                taken.put(step, row.get(2));
                if (step == 1) {
                    outsiders.add(source);
                }
            }
        }
        assertThat(outsiders).hasSize(5);
        assertThat(made.steps()).hasSize(5 * 10);
    }

    @Test
    void theSeedDecidesAllAndHidingStepsKeepsTheAttacks() throws IOException {
        Generated all = Generated.of(COMPANY, new Recipe(5_000, 1, 100, 0, 24, 20), SensorFormat.SNORT);
        assertThat(Generated.of(COMPANY, new Recipe(5_000, 1, 100, 0, 24, 20), SensorFormat.SNORT))
                .isEqualTo(all);
        assertThat(Generated.of(COMPANY, new Recipe(5_000, 2, 100, 0, 24, 20), SensorFormat.SNORT))
                .isNotEqualTo(all);
        Generated some = Generated.of(COMPANY, new Recipe(5_000, 1, 100, 0.4, 24, 20), SensorFormat.SNORT);
        assertThat(some.steps()).hasSize(400).isEqualTo(all.steps());
        assertThat(some.alerts().lines()).hasSize(5_000);
        assertThat(some.truth())
                .filteredOn(row -> row.get(4).equals("false"))
                .hasSizeBetween(120, 200)
                .allMatch(row -> row.get(5).isEmpty());
    }

    @Test
    void theCommandWritesTheTruthAndRefusesWhatCannotBe() throws IOException {
        Path truth = folder.resolve("truth.csv");
        assertThat(Run.sal("generate", "--env", NETWORK, "--events", 100, "--truth", truth)
                        .out()
                        .lines())
                .hasSize(100);
        assertThat(Files.readAllLines(truth))
                .startsWith("attack,step,host,vulnerability,seen,line")
                .hasSizeGreaterThan(12);
        Run.sal("generate", "--env", NETWORK, "--events", 3).assertFails(2, "fewer --attacks");
        Run.sal("generate", "--env", NETWORK, "--events", 100, "--unseen", 20).assertFails(2, "--unseen", "0.2");
        Run.with(Map.of(), "hosts: {a: {addresses: 10.0.0.1}}", "generate", "--env", "-", "--events", 100)
                .assertFails(1, "--attacks 0");
    }
}
