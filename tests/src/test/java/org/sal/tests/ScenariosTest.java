package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each folder of tests/scenarios, whose README says what one holds. */
class ScenariosTest {
    static List<Path> scenarios() throws IOException {
        try (Stream<Path> folders = Files.list(Project.ROOT.resolve("tests/scenarios"))) {
            return folders.filter(Files::isDirectory).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void theFindingsAreTheExpectedOnes(Path scenario, @TempDir Path scratch) throws IOException {
        JsonNode expected =
                new ObjectMapper().readTree(scenario.resolve("expected.json").toFile());
        String module = expected.get("module").asText();
        Path evidence = scratch.resolve("evidence.csv");
        List<Object> arguments = new ArrayList<>(List.of(
                "analyze",
                scenario.resolve("alerts.csv"),
                "--module",
                module,
                "--top",
                "all",
                "--output",
                "json",
                "--evidence",
                evidence));
        expected.path("arguments")
                .forEach(argument -> arguments.add(argument.asText().replace("./", scenario + "/")));
        JsonNode findings = Run.sal(arguments.toArray()).json().at("/results/0/findings");
        assertThat(findings).hasSameSizeAs(expected.get("findings"));
        for (int i = 0; i < findings.size(); i++) {
            String prefix = module + "," + (i + 1) + ",";
            String lines = Files.readAllLines(evidence).stream()
                    .filter(row -> row.startsWith(prefix))
                    .map(row -> row.substring(row.lastIndexOf(',') + 1))
                    .collect(Collectors.joining(" "));
            assertThat(lines).isEqualTo(expected.at("/findings/" + i + "/lines").asText());
            assertThat(findings.get(i).toString())
                    .contains(expected.at("/findings/" + i + "/says").asText());
        }
    }
}
