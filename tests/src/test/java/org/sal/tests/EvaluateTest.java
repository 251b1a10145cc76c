package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluateTest {
    /** A break-in of three alerts, a step that nothing links to it, and two harmless alerts. */
    private static final String ALERTS = """
            creation_time,classification_text,severity,source_address,target_address
            2026-03-09T10:00:00Z,ET SCAN Nmap probe,medium,203.0.113.1,10.0.0.1
            2026-03-09T10:01:00Z,ET EXPLOIT Heap overflow,high,203.0.113.1,10.0.0.1
            2026-03-09T10:02:00Z,Web shell uploaded,high,203.0.113.1,10.0.0.1
            2026-03-09T18:00:00Z,Large upload,info,10.0.0.7,198.51.100.1
            2026-03-09T02:00:00Z,Vulnerability scan,critical,10.0.0.99,10.0.0.2
            2026-03-09T22:00:00Z,Clock skew,info,,10.0.0.3
            """;

    private static final String LABELS =
            "file,line,label\nalerts.csv,2,scan\nalerts.csv,3,exploit\nalerts.csv,4,exploit\nalerts.csv,5,theft\n";

    @TempDir
    Path folder;

    private Run evaluate(String labels, Object... more) throws IOException {
        return Run.sal(Stream.concat(
                        Stream.of(
                                "evaluate",
                                Files.writeString(folder.resolve("alerts.csv"), ALERTS),
                                "--labels",
                                Files.writeString(folder.resolve("labels"), labels)),
                        Stream.of(more))
                .toArray());
    }

    @Test
    void itScoresListsMistakesAndComparesRuns() throws IOException {
        Run two = evaluate(LABELS, "--top", 2, "--output", "json");
        JsonNode figures = two.json().at("/evaluations/0");
        assertThat(Stream.of("steps", "chain", "quiet")
                        .map(name -> figures.get(name).asDouble()))
                .containsExactly(0.666667, 0.666667, 0.5);
        assertThat(evaluate(LABELS, "--top", 2).out())
                .contains(
                        "2 of 3 attack steps",
                        "Missed: theft",
                        "Large upload on 198.51.100.1",
                        "Wrongly shown: 2. 10.0.0.99 to");
        assertThat(evaluate(LABELS, "--against", Files.writeString(folder.resolve("two.json"), two.out()))
                        .out())
                .containsSubsequence(
                        "1.00   0.67  0.000  incidents", "0.67   0.67  0.500  incidents, earlier", "Gained: theft");
    }

    @Test
    void labelsAsASpreadsheetSavesThemGiveTheSame() throws IOException {
        String saved = "\uFEFFMy labels\r\n"
                + LABELS.replace("file,line,label", "File,Line,Label")
                        .replace(",3,", ",3.0,")
                        .replace(",", "; ")
                        .replace("\n", "\r\n")
                + ";;\r\n";
        assertThat(evaluate(saved).out())
                .contains("3 of 3")
                .isEqualTo(evaluate(LABELS).out());
    }

    @Test
    void labelsThatDoNotFitAreNamed() throws IOException {
        evaluate("a,b\n1,2\n").assertFails(1, "line and label");
        evaluate("line,label\nfour,scan\n").assertFails(1, "labels:2", "'four'");
        evaluate("line,label\n2,scan\n2,benign\n").assertFails(1, "labels:3", "another label");
        evaluate(LABELS.replace("alerts.csv", "other.csv")).assertFails(1, "none of its 4 labels");
        assertThat(evaluate(LABELS + "alerts.csv,99,scan\n").err()).contains("1 label");
    }

    @Test
    void closingAsHarmlessLowersItsLikeVisiblyAndReversiblyAndVerdictsServeAsLabels() throws IOException {
        Path data = folder.resolve("data");
        String closed;
        double before;
        try (Served server = new Served(data)) {
            server.api(
                    "POST",
                    "events",
                    ALERTS + "2026-03-10T02:30:00Z,Vulnerability scan,critical,10.0.0.99,10.0.0.4\n"
                            + "2026-03-10T12:00:00Z,Vulnerability scan,critical,203.0.113.66,10.0.0.5\n");
            Served.until(
                    "the incidents", () -> server.get("incidents").get("events").asInt() == 8);
            closed = on(server, "10.0.0.2").get("id").asText();
            before = on(server, "10.0.0.4").get("score").asDouble();
            server.api("PATCH", "incidents/" + on(server, "10.0.0.1").get("id").asText(), Map.of("verdict", "attack"));
            server.api("PATCH", "incidents/" + closed, Map.of("status", "closed", "verdict", "harmless"));
        }
        try (Served server = new Served(data)) {
            Served.until(
                    "the lesson",
                    () -> server.get("incidents").toString().contains("Lowered: alerts like those of " + closed));
            assertThat(on(server, "10.0.0.4").get("score").asDouble()).isLessThan(before / 5);
            assertThat(on(server, "10.0.0.2").get("score").asDouble()).isEqualTo(before);
            assertThat(on(server, "10.0.0.5").get("score").asDouble()).isEqualTo(before);

            String verdicts = server.get("incidents/verdicts").toString();
            Path file = Files.writeString(folder.resolve("verdicts.json"), verdicts);
            assertThat(Run.sal("analyze", "--data", data, "--set", "incidents.verdicts=" + file, "--output", "json")
                            .json()
                            .at("/results/0/digest"))
                    .isEqualTo(server.get("incidents").get("digest"));
            assertThat(evaluate(verdicts).out())
                    .contains("1 of 1 attack step", "Wrongly shown: 2.")
                    .doesNotContain("Clock skew");

            server.api("PATCH", "incidents/" + closed, Map.of("status", "investigating"));
            Served.until(
                    "the score to return",
                    () -> on(server, "10.0.0.4").get("score").asDouble() == before);
        }
    }

    private static JsonNode on(Served server, String target) {
        return server.get("incidents").findParents("title").stream()
                .filter(incident -> incident.get("title").asText().contains(" " + target + ":"))
                .findFirst()
                .orElseThrow();
    }
}
