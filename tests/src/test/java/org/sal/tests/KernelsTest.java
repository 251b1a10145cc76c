package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.sal.engine.jobs.ModuleRun;

/** The built-in kernels on a real device. Sizes fall on either side of a tile's, and budgets force several batches. */
class KernelsTest {
    private static final List<Integer> SIZES = List.of(1, 2, 63, 64, 65, 127, 129, 200);
    private static final List<Long> BUDGETS = List.of(3_000L, 40_000L, 1L << 26);

    @BeforeContainer
    static void needsADevice() {
        Twinned.requireDevice();
    }

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Property(seed = "1", tries = 80)
    void qrockAndRockFindTheSameNeighbours(@ForAll long seed) {
        Random random = new Random(seed);
        RandomEvents events = RandomEvents.of(random, List.of("x", "", "7", "-7", "y"), 400);
        Lab lab = new Lab(events.csv(), 50, 2);

        Twinned twinned = new Twinned(any(BUDGETS, random));
        twinned.run(lab, "qrock", events.settings());
        twinned.run(
                lab,
                "rock",
                events.settings("clusters=" + random.nextInt(1, events.rows().size() + 2)));
        assertThat(twinned.kernels).contains("NeighbourKernel");
    }

    /** Above 1,024 events a row has more words than local memory takes at once, and above 32 fields a tile has. */
    @Property(seed = "2", tries = 25)
    void rockCountsTheSameLinksInAComponentOfAnySize(@ForAll long seed) {
        Random random = new Random(seed);
        int size = random.nextInt(6) == 0 ? random.nextInt(1020, 1100) : any(SIZES, random) + 1;
        List<String> fields = IntStream.range(0, any(List.of(6, 32, 35), random))
                .mapToObj(field -> "f" + field)
                .toList();
        Lab lab = new Lab(
                Stream.generate(() -> fields.stream()
                                .map(field -> random.nextInt(5) == 0 ? "b" : "a")
                                .collect(Collectors.joining(",")))
                        .limit(size - 2)
                        .collect(Collectors.joining(
                                "\n",
                                String.join(",", fields) + "\n" + ("a,".repeat(fields.size() - 1) + "a\n").repeat(2),
                                "\n")),
                300,
                2);

        Twinned twinned = new Twinned(any(BUDGETS, random));
        twinned.run(
                lab,
                "rock",
                "fields=" + String.join(",", fields),
                "require=none",
                "gap=none",
                "threshold=0.66",
                "clusters=" + (size + 3) / 2);
        assertThat(twinned.kernels).contains("LinkKernel");
    }

    @Property(seed = "3", tries = 60)
    void hmmDecodesEachSourceAlike(@ForAll long seed) {
        Random random = new Random(seed);
        RandomNetwork network = new RandomNetwork(random);
        StringBuilder csv = new StringBuilder(RandomNetwork.HEADER);
        int sources = any(SIZES, random);
        for (int alert = 0; alert < 5 * sources + 40; alert++) {
            int target = alert == 0 ? 0 : random.nextInt(network.hosts);
            int source = alert < sources ? alert : random.nextInt(sources + sources / 2 + 1);
            csv.append(1_773_000_000 + 120 * random.nextInt(60))
                    .append(
                            random.nextBoolean()
                                    ? ",Something,high,"
                                    : ",Exploit of CVE-2020-" + (1000 + target) + ",low,")
                    .append(source < sources ? "10.0.9." + source : network.address(random.nextInt(network.hosts)))
                    .append("," + network.address(target) + "\n");
        }
        Lab lab = new Lab(csv.toString(), 50, 2);
        lab.environment = network.lab().environment;

        Twinned twinned = new Twinned(any(BUDGETS, random));
        assertThat(twinned.run(lab, "hmm").result().findings()).isNotEmpty();
        assertThat(twinned.kernels).contains("TrailKernel");
    }

    @Property(seed = "4", tries = 60)
    void nearDuplicatesMeasuresAlikeAtAnyLength(@ForAll long seed) {
        Random random = new Random(seed);
        String letters = any(List.of("ab", "abcdefgh12", "aáāǡＡ😀1"), random);
        int length = any(List.of(3, 12, 63, 65, 130, 250, 300), random);
        int count = length < 20 && random.nextInt(4) == 0 ? 1300 : any(SIZES.subList(1, length < 20 ? 8 : 5), random);
        List<Integer> stem = word(random, letters, length + (count > 1000 ? 9 : 0));
        Lab lab = new Lab(
                IntStream.range(0, count)
                        .mapToObj(row -> text(edited(stem, letters, random)) + ","
                                + (row < 2 ? "x" + row : text(word(random, "xy", random.nextInt(3)))))
                        .collect(Collectors.joining("\n", "a,b\n", "\n")),
                300,
                2);

        Twinned twinned = new Twinned(any(BUDGETS, random));
        twinned.run(
                lab,
                "near-duplicates",
                "fields=a,b",
                "weights=" + random.nextInt(1, 20) + "," + random.nextInt(1, 4),
                "measure=" + (random.nextBoolean() ? "levenshtein" : "jaro-winkler"),
                "numbers=" + (random.nextBoolean() ? "ignore" : "compare"),
                "window=" + random.nextInt(1, 70),
                "threshold=" + any(List.of("0", "0.5", "0.85", "0.97"), random));
        assertThat(twinned.kernels).contains("PairKernel");
    }

    private static List<Integer> word(Random random, String letters, int length) {
        List<Integer> choices = letters.codePoints().boxed().toList();
        return Stream.generate(() -> any(choices, random)).limit(length).toList();
    }

    private static List<Integer> edited(List<Integer> stem, String letters, Random random) {
        List<Integer> word = new ArrayList<>(stem);
        for (int edits = random.nextInt(2 + stem.size() / 2); edits > 0; edits--) {
            if (random.nextBoolean() && !word.isEmpty()) {
                word.remove(random.nextInt(word.size()));
            } else {
                word.addAll(random.nextInt(word.size() + 1), word(random, letters, 1));
            }
        }
        return word;
    }

    private static String text(List<Integer> word) {
        return word.stream().map(Character::toString).collect(Collectors.joining());
    }

    @Example
    void nothingToCompareIsNoWorkForADevice() {
        Lab lab = new Lab("target_name,classification_text\nweb,x\n");
        lab.environment = new RandomNetwork(new Random(1)).lab().environment;
        for (String module : List.of("qrock", "rock", "hmm", "near-duplicates")) {
            ModuleRun run = new Twinned(1 << 20).run(lab, module);
            assertThat(run.result().findings()).isEmpty();
            assertThat(run.result().notes())
                    .last()
                    .asString()
                    .startsWith("Ran on cpu, because it has no work for opencl");
        }
    }
}
