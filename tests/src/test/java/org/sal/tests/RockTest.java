package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sal.engine.jobs.ModuleRun;

class RockTest {
    @Property(seed = "1", tries = 150)
    void clustersAreThoseOfThePlainDefinitionInAnyOrder(@ForAll long seed) {
        Random random = new Random(seed);
        RandomEvents events = RandomEvents.of(random, List.of("x", "y", "", "w"), 45);
        int wanted = random.nextInt(1, events.rows().size() + 2);
        String[] settings = events.settings("clusters=" + wanted);
        Lab lab = new Lab(events.csv(), random.nextInt(1, 40), 2);
        ModuleRun run = lab.run("rock", settings);
        assertThat(lab.lines(run)).containsExactlyInAnyOrderElementsOf(plainRock(events, wanted));
        assertThat(new Lab(events.shuffledCsv(random), 50, 1)
                        .run("rock", settings)
                        .digest())
                .isEqualTo(run.digest());
    }

    private static List<Set<Long>> plainRock(RandomEvents events, int wanted) {
        int size = events.rows().size();
        long[][] links = new long[size][size];
        for (int common = 0; common < size; common++) {
            int centre = common;
            int[] around = IntStream.range(0, size)
                    .filter(event -> events.areNeighbours(centre, event))
                    .toArray();
            for (int x : around) {
                for (int y : around) {
                    links[x][y]++;
                }
            }
        }
        double threshold = events.percent() / 100.0;
        double exponent = 1 + 2 * (1 - threshold) / (1 + threshold);
        List<List<Integer>> clusters = new ArrayList<>(IntStream.range(0, size)
                .<List<Integer>>mapToObj(event -> new ArrayList<>(List.of(event)))
                .toList());
        while (clusters.size() > wanted) {
            double best = 0;
            int kept = -1;
            int absorbed = -1;
            for (int a = 0; a < clusters.size(); a++) {
                for (int b = a + 1; b < clusters.size(); b++) {
                    List<Integer> one = clusters.get(a);
                    List<Integer> other = clusters.get(b);
                    long link = one.stream()
                            .flatMapToLong(x -> other.stream().mapToLong(y -> links[x][y]))
                            .sum();
                    double goodness = link
                            / (StrictMath.pow(one.size() + other.size(), exponent)
                                    - (StrictMath.pow(one.size(), exponent) + StrictMath.pow(other.size(), exponent)));
                    if (link > 0 && goodness > best) {
                        best = goodness;
                        kept = a;
                        absorbed = b;
                    }
                }
            }
            if (kept < 0) {
                break;
            }
            clusters.get(kept).addAll(clusters.remove(absorbed));
        }
        return clusters.stream()
                .filter(cluster -> cluster.size() > 1)
                .map(cluster -> cluster.stream().map(event -> event + 2L).collect(Collectors.toSet()))
                .toList();
    }

    @Test
    void aComponentAboveTheLimitIsLeftWholeAndSaysSo() {
        Lab lab = new Lab("a,b\n" + "x,1\n".repeat(5));
        ModuleRun run = lab.run("rock", "fields=a,b", "gap=none", "clusters=3", "largest=4");
        assertThat(lab.lines(run)).containsExactly(Set.of(2L, 3L, 4L, 5L, 6L));
        assertThat(run.result().findings().get(0).reasons()).anyMatch(reason -> reason.contains("left whole"));
    }
}
