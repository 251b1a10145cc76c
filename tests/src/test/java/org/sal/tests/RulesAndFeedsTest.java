package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rules and feeds in a real server, through its routes and its pages. */
class RulesAndFeedsTest {
    private static final String PASSWORD = "a long enough password";
    private static final String RULE = """
            title: Vault <b>opened</b>
            id: opened
            level: critical
            tags: [attack.t1555]
            logsource: {product: vault}
            detection:
              selection: {operation: open}
              condition: selection
            """;

    @TempDir
    Path scratch;

    private static void send(Served server, int minute, String operation, String source) {
        server.api(
                "POST",
                "events",
                Map.of(
                        "creation_time",
                        "2024-03-12T10:%02d:00Z".formatted(minute),
                        "event_type",
                        "log",
                        "prod_name",
                        "vault",
                        "operation",
                        operation,
                        "source_address",
                        source,
                        "target_name",
                        "safe"));
    }

    /** Waits until the incidents hold so many events. */
    private static JsonNode incidents(Served server, int events) {
        Served.until(events + " events in incidents", () -> {
            JsonNode answer = server.get("incidents");
            return answer.hasNonNull("digest")
                    && answer.get("findings").findValues("count").stream()
                                    .mapToInt(JsonNode::asInt)
                                    .sum()
                            == events;
        });
        return server.get("incidents");
    }

    @Test
    void rulesAndFeedsCountForPastAndNewEventsWithoutARestartAndAfterOne() throws IOException {
        Path data = scratch.resolve("data");
        String digest;
        try (Served server = new Served(data)) {
            send(server, 0, "open", "198.51.100.7");
            send(server, 1, "list", "198.51.100.8");
            server.asAdministrator("PUT", "rules/bad.yml", RULE.replace("condition: selection", "condition: other"))
                    .assertProblem(400, "bad.yml:8", "'other'");
            server.asAdministrator("PUT", "rules/notes.txt", RULE).assertProblem(400, ".yml");
            assertThat(server.api("POST", "rules/draft.yml/test", RULE)
                            .at("/matches/0/events")
                            .asInt())
                    .isEqualTo(1);
            server.api("PUT", "rules/vault.yml?enabled=false", RULE);
            assertThat(server.get("rules").get("files").findValuesAsText("enabled"))
                    .containsExactly("false");
            incidents(server, 0);

            server.api("PATCH", "rules/vault.yml", Map.of("enabled", true));
            JsonNode first = incidents(server, 1).at("/findings/0");
            send(server, 2, "open", "198.51.100.7");
            assertThat(incidents(server, 2).at("/findings/0/id")).isEqualTo(first.get("id"));
            assertThat(server.get("incidents/" + first.get("id").asText() + "/events")
                            .findValuesAsText("signature_id"))
                    .containsExactly("opened", "opened");
            assertThat(server.total("sigma.ids:opened")).isEqualTo(2);

            server.api("PUT", "feeds/bad.txt", "198.51.100.7\n198.51.100.8\n");
            JsonNode raised = incidents(server, 3).at("/findings/0");
            assertThat(raised.get("id")).isEqualTo(first.get("id"));
            assertThat(raised.get("score").asDouble())
                    .isGreaterThan(first.get("score").asDouble());

            JsonNode suppression =
                    server.api("POST", "suppressions", Map.of("query", "signature_id:opened", "reason", "A drill."));
            incidents(server, 1);
            server.api("DELETE", "suppressions/" + suppression.get("id").asText(), null);
            incidents(server, 3);

            server.api("PUT", "feeds/bad.txt", "198.51.100.8\n");
            server.api("PATCH", "rules", Map.of("ids", List.of("opened"), "enabled", false));
            digest = incidents(server, 1).get("digest").asText();
        }
        assertThat(Run.sal("analyze", "--data", data, "--output", "json")
                        .json()
                        .at("/results/0/digest")
                        .asText())
                .isEqualTo(digest);
        try (Served server = new Served(data)) {
            assertThat(incidents(server, 1).get("digest").asText()).isEqualTo(digest);
            assertThat(server.asAdministrator("GET", "rules/vault.yml", null).body())
                    .isEqualTo(RULE);
            server.api("DELETE", "feeds/bad.txt", null);
            incidents(server, 0);
        }
    }

    @Test
    void anAnalystWritesTestsAndEnablesARuleAndAddsAFeed() throws IOException {
        try (Chromium browser = new Chromium(scratch.resolve("downloads"));
                Served server = new Served(
                        scratch.resolve("data"),
                        Map.of("SAL_ADMIN_TOKEN", Served.TOKEN, "SAL_ADMIN_PASSWORD", PASSWORD))) {
            send(server, 0, "open", "198.51.100.7");
            send(server, 1, "list", "198.51.100.8");
            Analyst she = new Analyst(browser);
            browser.driver.get(server.address.resolve("/rules").toString());
            she.logsIn("admin", PASSWORD);
            she.clicks("Write one");
            she.types("Text", RULE.replace("condition: selection", "condition: selektion"));
            she.clicks("Save and enable");
            she.sees("my-rule.yml:8: the condition names 'selektion'");
            assertThat(she.typed("Text")).contains("selektion");

            she.types("Text", RULE);
            she.clicks("Test on stored events");
            she.sees("my-rule.yml matches 1 of 2 stored events", "Vault <b>opened</b>");
            she.findsThePageInOrder();
            assertThat(server.get("rules").get("files")).isEmpty();
            she.clicks("Save and enable");
            she.sees("1 rule", "critical, vault");
            incidents(server, 1);

            she.drops(Files.writeString(
                    scratch.resolve("more (1).yml"),
                    RULE.replace("open", "list") + "---\ntitle: Unfinished\ndetection: {s: {a: 1}}\n"));
            she.sees("more_1_.yml", "not enabled");
            she.clicks("Enable");
            she.sees("1 in use, 1 not", "Not used: more_1_.yml:11: 'condition' is missing");
            incidents(server, 2);
            she.clicks("Switch off");
            she.sees("Switched off");
            incidents(server, 1);
            she.findsThePageInOrder();

            she.visits("Feeds");
            she.drops(Files.writeString(scratch.resolve("bad.txt"), "198.51.100.0/24\n"));
            she.sees("1 indicator seen", "Known network 198.51.100.0/24");
            she.findsThePageInOrder();
            she.clicks("2");
            she.sees("2 events");

            incidents(server, 2);
            she.visits("Incidents");
            she.with("a.incident", org.openqa.selenium.WebElement::click);
            she.sees("Evidence: 2 events", "known indicator 198.51.100.0/24 from bad.txt");
            she.visits("Audit trail");
            she.sees("save rules", "add feeds");
            assertThat(server.log()).doesNotContain("fault");
        }
    }
}
