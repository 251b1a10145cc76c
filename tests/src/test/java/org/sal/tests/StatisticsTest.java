package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sal.api.Finding;
import org.sal.api.Times;
import org.sal.api.UsageException;
import org.sal.api.Value;
import org.sal.engine.jobs.ModuleRun;

class StatisticsTest {
    private static final int SECONDS = 2 * 86_400;
    private static final long START = 1_773_000_000;

    private static String row(double second, String signature, String source, String target) {
        return Times.iso(START * Times.SECOND + Math.round(second * Times.SECOND)) + "," + signature + "," + source
                + "," + target;
    }

    /** Skewed signatures and hosts. Rough noise also comes in clumps and mostly by day. */
    private static List<String> noise(Random random, boolean rough) {
        List<String> rows = new ArrayList<>();
        while (rows.size() < 12_000) {
            double second = random.nextDouble(SECONDS);
            if (rough && second % 86_400 > 36_000 && random.nextInt(4) > 0) {
                continue;
            }
            String signature = "Noise " + random.nextInt(1 + random.nextInt(30));
            String source = "192.0.2." + random.nextInt(1 + random.nextInt(40));
            String target = "10.0.0." + random.nextInt(1 + random.nextInt(20));
            do {
                rows.add(row(second + random.nextDouble(5), signature, source, target));
            } while (rough && random.nextInt(3) > 0);
        }
        return rows;
    }

    private static ModuleRun run(List<String> rows, int segmentRows, int threads) {
        return new Lab(
                        "creation_time,classification_text,source_address,target_address\n" + String.join("\n", rows)
                                + "\n",
                        segmentRows,
                        threads)
                .run("statistics");
    }

    private static List<String> titles(ModuleRun run, String kind) {
        return run.result().findings().stream()
                .filter(finding -> new Finding.Single(Value.of(kind))
                        .equals(finding.details().get("kind")))
                .map(Finding::title)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void noiseGivesAtMostOneFinding(int seed) {
        ModuleRun run = run(noise(new Random(seed), seed % 2 == 0), 5000, 2);
        assertThat(run.result().findings()).hasSizeLessThan(2);
        assertThat(run.result().notes().get(0)).startsWith("The heaviest sources: 192.0.2.");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void plantedBurstsAndBeaconsAreFoundInAnyOrder(int seed) {
        Random random = new Random(seed);
        List<String> rows = noise(random, false);
        int[] periods = {20, 30, 45, 58, 60, 63, 90, 300, 900, 3600};
        for (int planted = 0; planted < 20; planted++) {
            int start = random.nextInt(SECONDS / 4);
            int length = random.nextInt(10, 400);
            for (int left = random.nextInt(50, 300); left > 0; left--) {
                rows.add(row(
                        3 * start + random.nextDouble(length),
                        "Noise " + planted,
                        "192.0.2." + random.nextInt(3),
                        "10.0.0." + planted));
            }
            int period = periods[planted % periods.length];
            double second = start;
            for (int beat = 0; beat < Math.max(30, 14_400 / period); beat++) {
                second += period * random.nextDouble(0.9, 1.1);
                if (period < 90 || random.nextInt(20) > 0) {
                    rows.add(row(second, "Call " + planted, "10.0.1." + planted, "203.0.113." + planted));
                }
            }
        }
        ModuleRun run = run(rows, 5000, 2);
        List<String> beacons = titles(run, "beacon");
        assertThat(IntStream.range(0, 20)
                        .filter(planted ->
                                titles(run, "burst").contains("Burst of Noise " + planted + " on 10.0.0." + planted)))
                .hasSizeGreaterThanOrEqualTo(18);
        assertThat(beacons).hasSizeBetween(18, 20).allMatch(title -> title.contains(": Call "));
        Collections.shuffle(rows, random);
        assertThat(run(rows, 333, 1).digest()).isEqualTo(run.digest());
    }

    @Test
    void aPredictorAndANewcomerAreFound() {
        Random random = new Random(1);
        List<String> rows = noise(random, false);
        for (int i = 0; i < 80; i++) {
            double second = random.nextDouble(SECONDS);
            rows.add(row(second, "Probe", "192.0.2.1", "10.0.0.1"));
            rows.add(row(second + random.nextInt(60, 200), "Exploit", "192.0.2.1", "10.0.0.1"));
            rows.add(row(SECONDS - random.nextDouble(30_000), "Newcomer", "192.0.2.2", "10.0.0.2"));
        }

        ModuleRun run = run(rows, 5000, 2);
        assertThat(titles(run, "predictor")).containsExactly("Probe predicts Exploit");
        assertThat(titles(run, "first-sighting")).containsExactly("First sighting of Newcomer");
    }

    @Test
    void aSourceFarAheadOfItsLikesIsHeavy() {
        Random random = new Random(1);
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            rows.add(row(random.nextDouble(SECONDS), "Noise", "192.0.2." + random.nextInt(60), "10.0.0.3"));
            rows.add(row(5000 + i / 100.0, "Scan", "198.51.100.9", "10.0.0.3"));
        }
        ModuleRun run = run(rows, 5000, 2);
        assertThat(titles(run, "heavy-source")).containsExactly("Heavy source 198.51.100.9");
        assertThat(titles(run, "burst")).containsExactly("Burst of Scan on 10.0.0.3");
    }

    @Test
    void littleOrNoInputGivesNothing() {
        assertThat(new Lab("creation_time,classification_text\n,x\n")
                        .run("statistics")
                        .result()
                        .findings())
                .isEmpty();
        assertThat(run(List.of(row(0, "x", "", "")), 7, 2).result().findings()).isEmpty();
    }

    @Test
    void anIntervalBelowTheAggregatesGapIsRefused() {
        assertThatThrownBy(() -> new Lab("creation_time,classification_text\n,x\n").run("statistics", "interval=5s"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("from 1m to 1d");
    }
}
