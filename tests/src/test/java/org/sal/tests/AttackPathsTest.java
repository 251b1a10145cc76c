package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sal.api.Finding;
import org.sal.engine.ingest.EnvironmentFiles;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.jobs.ModuleRun;

class AttackPathsTest {
    private record Taken(RandomNetwork.Hit hit, int host) {}

    @Property(seed = "1", tries = 60)
    void theBestChainIsTheHeaviestOfAllThatThePairsAllowInEveryWayOfMatching(@ForAll Random random) {
        RandomNetwork network = new RandomNetwork(random);
        Lab lab = network.lab();
        for (String way : List.of("cve-target", "cve-source-target", "cve", "source-target", "target")) {
            List<Taken> taken = network.hits.stream()
                    .map(hit -> new Taken(hit, way.equals("cve") ? hit.cve() : hit.target()))
                    .filter(step -> step.host >= 0
                            && network.isReachable(step.host)
                            && (!way.contains("cve") || step.hit.cve() == step.host)
                            && (!way.contains("source")
                                    || (step.hit.source() < 0
                                            ? network.facesOutside(step.host)
                                            : network.isReachable(step.hit.source())
                                                    && network.isEdge(step.hit.source(), step.host))))
                    .toList();
            List<Integer> hostsInOrder = taken.stream().map(Taken::host).toList();
            int[] weight = new int[taken.size()];
            for (int b = 0; b < weight.length; b++) {
                int to = taken.get(b).host;
                for (int a = 0; a < b; a++) {
                    int from = taken.get(a).host;
                    boolean fromThere = taken.get(b).hit.source() == from;
                    if (network.reaches(from, to)
                            && (!network.reaches(to, from)
                                    || (fromThere && hostsInOrder.indexOf(from) < hostsInOrder.indexOf(to)))) {
                        weight[b] = Math.max(weight[b], weight[a] + (fromThere ? 1 : 0));
                    }
                }
                weight[b] += 5 * network.worth[to];
            }
            assertThat(lab.run("attack-graph", "match=" + way).result().findings().stream()
                            .mapToInt(finding -> (int) finding.score())
                            .max())
                    .as(way)
                    .isEqualTo(Arrays.stream(weight).max());
        }
    }

    @Property(seed = "2", tries = 100)
    void theDefaultModelsBestPathIsAsLikelyAsPlainViterbis(@ForAll Random random) {
        RandomNetwork network = new RandomNetwork(random);
        int[] states =
                IntStream.range(0, network.hosts).filter(network::isReachable).toArray();
        double unrelated = 0.001 / (states.length + 1);
        double[] scores = new double[network.hosts];
        Arrays.fill(scores, -Math.log(states.length));
        for (RandomNetwork.Hit hit : network.hits) {
            double[] before = scores.clone();
            for (int from : states) {
                double move = -Math.log((double) Arrays.stream(states)
                        .filter(to -> network.reaches(from, to))
                        .count());
                Arrays.stream(states)
                        .filter(to -> network.reaches(from, to) && (hit.source() >= 0 || !network.reaches(to, from)))
                        .forEach(to -> scores[to] = Math.max(scores[to], before[from] + move));
            }
            scores[hit.target()] += hit.cve() == hit.target()
                    ? Math.log(0.6 / unrelated)
                    : hit.cve() < 0 && hit.severe() ? Math.log(0.3 / unrelated) : 0;
        }
        double best =
                Arrays.stream(states).mapToDouble(state -> scores[state]).max().orElseThrow();
        double found = network.lab().run("hmm").result().findings().stream()
                .mapToDouble(finding -> finding.score() % 1)
                .max()
                .orElse(0);
        assertThat(found).isCloseTo(Math.max(best, 0) / (best + 50), org.assertj.core.data.Offset.offset(2e-6));
    }

    @Test
    void aScannerOfTheWholeBorderDoesNotHideAStepInside() {
        String scan = IntStream.range(0, 12)
                .mapToObj(n -> (1_773_009_000 + 120 * n) + ",Attempt,high,192.0.2.9,10.0.0." + (1 + n % 3) + "\n")
                .collect(Collectors.joining());
        Lab lab = new Lab(RandomNetwork.HEADER
                + "1773001000,Attempt,high,192.0.2.1,10.0.0.1\n1773002000,Attempt,high,10.1.0.1,10.1.0.4\n" + scan);
        lab.environment = RandomNetwork.environment(
                "entry: out\nnetworks: {out: 10.0.0.0/24, in: 10.1.0.0/24}\nhosts:\n  a: {addresses: [10.0.0.1, 10.1.0.1]}\n  b: {addresses: [10.0.0.2], vulnerabilities: [CVE-2020-1002]}\n  c: {addresses: [10.0.0.3], vulnerabilities: [CVE-2020-1003]}\n  d: {addresses: [10.1.0.4]}\n");
        assertThat(lab.lines(lab.run("hmm")).get(0)).containsExactlyInAnyOrder(2L, 3L);
    }

    @Test
    void thePublishedModelLetsNoiseOutvoteTheAttackAndTheDefaultDoesNot() {
        String noise = IntStream.range(0, 20)
                .mapToObj(n -> (1_773_000_000 + 120 * n) + ",Oddity,low,10.1.0.3,10.1.0.2\n")
                .collect(Collectors.joining());
        Lab lab =
                new Lab(RandomNetwork.HEADER + "1773001000,Exploit of CVE-2020-1000,high,192.0.2.1,10.0.0.1\n" + noise);
        lab.environment = RandomNetwork.environment(
                "entry: out\nnetworks: {out: 10.0.0.0/24, in: 10.1.0.0/24}\nhosts:\n  web: {addresses: [10.0.0.1, 10.1.0.1], vulnerabilities: [CVE-2020-1000]}\n  a: {addresses: [10.1.0.2]}\n  b: {addresses: [10.1.0.3]}\n");
        assertThat(lab.lines(lab.run("hmm"))).containsExactly(Set.of(2L));
        ModuleRun published = lab.run("hmm", "model=uniform");
        assertThat(lab.lines(published).get(0)).hasSize(20).doesNotContain(2L);
        assertThat(published.result().findings().get(0).title()).isEqualTo("Path [web] -> one of a and b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hmm", "attack-graph"})
    void ofTwoWaysInTheOneThatAnAlertComesFromIsInferred(String module) {
        Lab lab = new Lab(RandomNetwork.HEADER + "1773001000,Exploit of CVE-2020-1000,high,10.1.0.2,10.1.0.3\n");
        lab.environment = RandomNetwork.environment(
                "entry: out\nnetworks: {out: 10.0.0.0/24, in: 10.1.0.0/24}\nhosts:\n  a: {addresses: [10.0.0.1, 10.1.0.1], vulnerabilities: [CVE-2020-1001]}\n  b: {addresses: [10.0.0.2, 10.1.0.2], vulnerabilities: [CVE-2020-1002]}\n  c: {addresses: [10.1.0.3], vulnerabilities: [CVE-2020-1000]}\n");
        assertThat(lab.run(module).result().findings())
                .extracting(Finding::title)
                .containsExactly("Path [b] -> c");
    }

    @Test
    void aMulvalGraphGivesInferredAndNextSteps() {
        Lab lab = new Lab(
                "creation_time,classification_text,target_name\n1773000000,Apache chunked encoding CVE-2002-0392,webServer\n1773000900,Odd process,workStation\n");
        lab.environment = EnvironmentFiles.environment(
                Inputs.of(List.of(Project.referenceData("environment/mulval/3host/AttackGraph.xml")
                        .toString())),
                warning -> {});
        assertThat(lab.run("attack-graph").result().findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.reasons())
                        .anyMatch(reason -> reason.startsWith("Likely next") && reason.contains("fileServer")));
        assertThat(lab.run("attack-graph", "match=target")
                        .result()
                        .findings()
                        .get(0)
                        .title())
                .isEqualTo("Path webServer -> workStation");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hmm", "attack-graph"})
    void withoutANetworkTheySayWhatToSupply(String module) {
        Run.sal("analyze", "samples/alerts", "--module", module).assertFails(1, module, "--env");
    }

    @Test
    void aSettingForAModuleThatCannotRunIsNotIgnored() {
        Run.sal("analyze", "samples/alerts", "--set", "hmm.model=uniform").assertFails(1, "hmm", "--env");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hmm", "attack-graph", "incidents"})
    void hostsThatNothingJoinsToTheEntryAreNamed(String module) {
        Lab lab = new Lab(RandomNetwork.HEADER + "1773001000,Attempt,high,192.0.2.1,10.1.0.1\n");
        lab.environment = RandomNetwork.environment(
                "entry: out\nnetworks: {out: 10.0.0.0/24, in: 10.1.0.0/24}\nhosts:\n  island: {addresses: [10.1.0.1]}\n");
        assertThat(lab.run(module).result().notes())
                .anyMatch(note -> note.contains("island") && note.contains("router"));
    }
}
