package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sal.api.Evidence;
import org.sal.api.Fields;
import org.sal.api.Finding;
import org.sal.api.Origin;
import org.sal.engine.jobs.Job;
import org.sal.engine.report.EvidenceFinder;

/** How the matches of rules and feeds reach {@code incidents}. */
class RaisedAlertsTest {
    private static final String RULES = """
            title: Mild
            level: low
            tags: [attack.t1033]
            detection: {s: {line|contains: whoami}, condition: s}
            ---
            title: Grave
            level: critical
            tags: [attack.execution, attack.t1059.001]
            detection: {s: {line|contains: /priv}, condition: s}
            """;

    private static String event(int hour, String fields) {
        return "{'creation_time':'2024-03-12T%02d:00:00Z',%s}".formatted(hour, fields);
    }

    @Test
    void aMatchedLogIsOneAlertWithTheGravestRuleAndAllTechniques() {
        DetectionLab lab = new DetectionLab(
                event(1, "'event_type':'log','target_name':'desk','line':'whoami /priv'"),
                event(1, "'event_type':'log','target_name':'desk','line':'dir'"),
                event(1, "'classification_text':'Own','severity':'medium','target_name':'desk','line':'whoami'"));
        assertThat(lab.lab.run("incidents").result().findings())
                .singleElement()
                .extracting(Finding::count)
                .isEqualTo(1L);

        Job job = lab.job("incidents", List.of(DetectionLab.file("r.yml", RULES)), "sigma.rules=FILES");
        List<Finding> incidents = job.run().get(0).result().findings();
        assertThat(incidents).hasSize(1);
        assertThat(incidents.get(0).reasons().toString()).contains("Grave").doesNotContain("Mild");
        assertThat(((Evidence.Selected) incidents.get(0).evidence()).aggregates())
                .extracting(alert -> Stream.of(Fields.CLASSIFICATION_TEXT, Fields.SEVERITY, Fields.TECHNIQUE)
                        .map(field -> alert.get(field).text())
                        .toList())
                .containsExactlyInAnyOrder(
                        List.of("Grave", "critical", "T1059.001, T1033"), List.of("Own", "medium", "T1033"));
        assertThat(EvidenceFinder.find(incidents, job.events(), lab.lab.workers).get(0))
                .extracting(Origin::line)
                .containsExactly(1L, 3L);
    }

    @Test
    void aHitRaisesItsIncidentEvenOutOfTheNoise() {
        DetectionLab lab = new DetectionLab(Stream.concat(
                        IntStream.range(0, 24)
                                .mapToObj(
                                        hour -> event(
                                                hour,
                                                "'classification_text':'Beacon','source_address':'10.0.0.1','target_address':'198.51.100.7'")),
                        Stream.of(
                                event(
                                        3,
                                        "'classification_text':'Rare','severity':'critical','target_address':'10.0.0.2','source_address':'203.0.113.1'"),
                                event(9, "'event_type':'log','source_address':'10.0.0.3','asked':'evil.example'")))
                .toArray(String[]::new));
        Function<String, List<Finding>> with =
                feed -> lab.job("incidents", List.of(DetectionLab.file("bad.txt", feed)), "intel.feeds=FILES")
                        .run()
                        .get(0)
                        .result()
                        .findings();
        List<Finding> before = with.apply("203.0.113.10");
        assertThat(before).extracting(Finding::count).containsExactly(1L);

        Finding raised = with.apply("203.0.113.1").get(0);
        assertThat(raised.score()).isGreaterThan(before.get(0).score());
        assertThat(raised.reasons().toString()).contains("known indicator 203.0.113.1 from bad.txt");
        assertThat(with.apply("198.51.100.7").stream().mapToLong(Finding::count).sum())
                .isEqualTo(25);
        assertThat(with.apply("evil.example"))
                .anyMatch(incident -> incident.reasons().toString().contains("Known domain evil.example"));
    }
}
