package org.sal.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sal.api.Finding;
import org.sal.api.environment.Environment;
import org.sal.engine.generate.Generator;
import org.sal.engine.generate.Recipe;
import org.sal.engine.generate.SensorFormat;
import org.sal.engine.jobs.ModuleRun;
import org.sal.engine.live.IncidentBook;

/** What lifts an attack to the top of the queue, and what keeps the everyday out of it. */
class IncidentQualityTest {
    private static final String HEADER =
            "creation_time,classification_text,severity,source_address,target_address,target_name,target_user\n";
    private static final long START = 1_773_014_400;
    private static final long HOUR = 3600;

    /** Four networks in a row, with eight gateways between each two. */
    private static final Environment COMPANY = Surroundings.of("entry: n0\nnetworks:\n"
            + IntStream.range(0, 4)
                    .mapToObj(n -> "  n" + n + ": 10." + n + ".0.0/24\n")
                    .collect(Collectors.joining())
            + "hosts:\n"
            + IntStream.range(0, 200)
                    .mapToObj(h -> "  h" + h + ": {addresses: [10." + h / 50 + ".0." + (h % 50 + 1)
                            + (h % 50 < 8 && h < 150 ? ", 10." + (h / 50 + 1) + ".0." + (200 + h % 50) : "")
                            + "], vulnerabilities: CVE-2020-" + (1000 + h) + "}\n")
                    .collect(Collectors.joining()));

    private final StringBuilder rows = new StringBuilder(HEADER);

    /** The rest is severity, source, target address, target name and user. */
    private void alert(long second, String signature, String rest) {
        rows.append(START + second).append(',').append(signature).append(',').append(rest);
        rows.append(",".repeat(5 - rest.split(",", -1).length)).append('\n');
    }

    private void hourly(int from, int to, String signature, String rest) {
        IntStream.range(from, to).forEach(hour -> alert(hour * HOUR + 1800L, signature, rest));
    }

    private void breakIn(long second, String source, String target) {
        alert(second, "ET SCAN Nmap probe", "medium," + source + "," + target);
        alert(second + 60, "ET EXPLOIT Heap overflow", "high," + source + "," + target);
        alert(second + 120, "Web shell uploaded", "high," + source + "," + target);
    }

    private List<Finding> incidents(String... settings) {
        return new Lab(rows.toString(), 500, 2)
                .run("incidents", settings)
                .result()
                .findings();
    }

    private static Lab generated(Environment network, Recipe recipe, List<List<String>> truth) throws IOException {
        Generator generator = new Generator(network, recipe);
        ByteArrayOutputStream alerts = new ByteArrayOutputStream();
        ByteArrayOutputStream labels = new ByteArrayOutputStream();
        generator.writeAlerts(SensorFormat.SNORT, alerts);
        generator.writeTruth(labels);
        labels.toString(UTF_8).lines().skip(1).forEach(row -> truth.add(List.of(row.split(",", -1))));
        return new Lab(alerts.toString(UTF_8), 65_536, 2);
    }

    private static long worthALook(ModuleRun run) {
        return run.result().findings().stream()
                .filter(finding -> finding.score() >= IncidentBook.WORTH_A_LOOK)
                .count();
    }

    /** Once two have taken the same host within minutes, no alert tells which of them acts from it. */
    @Test
    void threeAttackersAtOnceOnDifferentHostsAreThreeIncidents() throws IOException {
        int tried = 0;
        for (int seed = 1; tried < 8; seed++) {
            List<List<String>> truth = new ArrayList<>();
            Lab lab = generated(COMPANY, new Recipe(5000, seed, 3, 0, 2, 20), truth);
            if (truth.stream().map(row -> row.get(2)).distinct().count() == 3 * 4) {
                tried++;
                lab.environment = COMPANY;
                ModuleRun run = lab.run("incidents");
                Map<Long, String> attackOf =
                        truth.stream().collect(Collectors.toMap(row -> Long.valueOf(row.get(5)), row -> row.get(0)));
                assertThat(worthALook(run)).as("seed " + seed).isEqualTo(3);
                assertThat(lab.lines(run).stream()
                                .limit(3)
                                .map(lines -> lines.stream()
                                        .filter(attackOf::containsKey)
                                        .collect(Collectors.toSet())))
                        .as("seed " + seed)
                        .containsExactlyInAnyOrderElementsOf(attackOf.keySet().stream()
                                .collect(Collectors.groupingBy(attackOf::get, Collectors.toSet()))
                                .values());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aWeekOfNoiseHasAtMostOneIncidentWorthALook(int seed) throws IOException {
        Lab lab = generated(COMPANY, new Recipe(100_000, seed, 0, 0, 7 * 24, 20), new ArrayList<>());
        assertThat(worthALook(lab.run("incidents"))).isLessThanOrEqualTo(1);
        lab.environment = COMPANY;
        assertThat(worthALook(lab.run("incidents"))).isLessThanOrEqualTo(1);
    }

    @Test
    void twoStrangersOnOneHostStayApartButOneWhoGoesFurtherIsTheSameAttack() {
        breakIn(0, "203.0.113.1", "10.0.0.1");
        breakIn(30, "203.0.113.2", "10.0.0.1");
        alert(9 * HOUR, "ET SCAN Slow sweep", "high,203.0.113.3,10.0.0.2");
        alert(10 * HOUR, "ET EXPLOIT Stack overflow", "high,203.0.113.4,10.0.0.2");
        assertThat(incidents())
                .extracting(Finding::title)
                .containsExactlyInAnyOrder(
                        "203.0.113.1 against 10.0.0.1: service scan, then exploit, then web shell",
                        "203.0.113.2 against 10.0.0.1: service scan, then exploit, then web shell",
                        "203.0.113.3 and 1 other against 10.0.0.2: service scan, then exploit");
        assertThat(incidents("without=rivals")).hasSize(2);
    }

    @Test
    void anAttackGathersItsSourcesRoutineAlertsAndAnomaliesOfTheSameMinutesOnly() {
        hourly(0, 72, "Bad user agent", "low,198.51.100.7,10.0.0.1");
        breakIn(50 * HOUR, "203.0.113.1", "10.0.0.1");
        alert(50 * HOUR - 600, "Bad user agent", "low,203.0.113.1,10.0.0.1");
        alert(50 * HOUR + 90, "Traffic anomaly never before seen", ",,,monitor");
        alert(50 * HOUR + 90, "Printer is out of paper", ",,,printer");
        alert(60 * HOUR, "Traffic anomaly never before seen", ",,,monitor");
        Finding best = incidents().get(0);
        assertThat(best.count()).isEqualTo(5);
        assertThat(best.reasons())
                .anyMatch(reason -> reason.startsWith("Included without points") && reason.contains("monitor"));
        assertThat(best.score()).isEqualTo(incidents("without=context").get(0).score());
        assertThat(incidents("show=noise")).extracting(Finding::count).containsExactly(72L);
    }

    @Test
    void aRoutineSignatureCountsWhenItBeginsLateOrFloodsButANightlyJobNever() {
        hourly(0, 120, "Signatures updated", ",,,mail");
        hourly(70, 120, "Query for an odd domain", ",,,files");
        hourly(0, 120, "Page not found", ",,,web");
        IntStream.range(0, 3000).forEach(i -> alert(90 * HOUR + i / 30, "Page not found", ",,,web"));
        IntStream.range(0, 5).forEach(day -> alert((24 * day + 3) * HOUR, "Package installed", "high,,,db"));
        assertThat(incidents())
                .extracting(Finding::title, Finding::count)
                .containsExactly(
                        tuple("files: Query for an odd domain, round the clock", 50L),
                        tuple("web: Page not found", 3000L));
        assertThat(incidents("without=changes")).isEmpty();
    }

    @Test
    void whatComesAllDayOnManyHostsIsNoiseExceptBesideAnAttack() {
        IntStream.range(0, 48).forEach(hour -> alert(hour * HOUR + 100, "Login failed", "high,,10.0.0." + hour));
        breakIn(7 * HOUR, "203.0.113.1", "10.0.0.7");
        assertThat(incidents()).extracting(Finding::count).containsExactly(4L);
        assertThat(incidents("show=noise"))
                .hasSize(47)
                .allMatch(noise -> noise.reasons().get(0).contains("on 48 hosts"));
    }

    @Test
    void whatADetectorReportsWhileItLearnsCountsLess() {
        hourly(0, 96, "Signatures updated", ",,,mail");
        alert(HOUR, "First time this user ran a command", ",,,early");
        alert(70 * HOUR, "First time this user ran a command", ",,,late");
        assertThat(incidents().get(0).title()).startsWith("late");
        assertThat(incidents().get(0).score())
                .isGreaterThan(3 * incidents().get(1).score());
    }

    @Test
    void withinOneHourWhatEveryHostDoesRanksBelowWhatOneDoes() {
        for (int host = 0; host < 6; host++) {
            for (String signature : List.of("Script host started", "Encoded command", "Autostart entry written")) {
                alert(host * 400L + signature.length() * 5L, signature, "high,,,desk" + host);
            }
        }
        alert(3400, "Credential store read", "high,,,server");
        assertThat(incidents().get(0).title()).isEqualTo("server: Credential store read");
        assertThat(incidents("without=peers").get(0).title()).startsWith("desk");
    }

    @Test
    void aHostsNamesAndAddressAndARareUserLinkButRootDoesNot() {
        alert(0, "Connection to a rare port", "high,10.0.0.5,203.0.113.9,DESK5.corp.example");
        alert(1000, "Credential store read", "high,,,desk5,kim");
        alert(2000, "Tool downloaded", "high,203.0.113.10,10.0.0.5");
        alert(3000, "Share copied", "high,,,files,kim");
        alert(4000, "Kernel module loaded", "high,,,mail,root");
        alert(5000, "Audit log cleared", "high,,,db,root");
        assertThat(incidents()).extracting(Finding::count).containsExactly(4L, 1L, 1L);
        assertThat(incidents().get(0).reasons()).anyMatch(reason -> reason.contains("the user kim"));
    }

    @Test
    void aHostThatIsARoutineSourceCanStillBeASteppingStone() {
        hourly(0, 48, "Outdated TLS", "low,10.0.0.1,10.0.0.9");
        breakIn(30 * HOUR, "203.0.113.1", "10.0.0.1");
        alert(31 * HOUR, "Remote service installed", "high,10.0.0.1,10.0.0.2");
        assertThat(incidents().get(0).reasons())
                .anyMatch(reason -> reason.contains("10.0.0.1 was a target and then a source"));
    }

    @Test
    void anUnknownSignalIsNamed() {
        alert(0, "x", "");
        assertThatThrownBy(() -> incidents("without=luck"))
                .hasMessageContaining("'luck'")
                .hasMessageContaining("peers");
    }
}
