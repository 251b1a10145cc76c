package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sal.api.UsageException;
import org.sal.engine.jobs.ModuleRun;

class NearDuplicatesTest {
    private static final String MODULE = "near-duplicates";
    private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyz";

    private static String word(Random random, String letters, int length) {
        return random.ints(length, 0, letters.length())
                .mapToObj(index -> letters.substring(index, index + 1))
                .collect(Collectors.joining());
    }

    private static List<String> domains(Random random, int count) {
        return Stream.generate(
                        () -> word(random, ALPHABET, random.nextInt(7, 14)) + (random.nextBoolean() ? ".com" : ".net"))
                .limit(count)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static Lab lab(String header, List<String> rows, int segmentRows, int threads) {
        return new Lab(header + "\n" + String.join("\n", rows) + "\n", segmentRows, threads);
    }

    private static Lab names(List<String> names, int segmentRows, int threads) {
        return lab(
                "target_name,severity",
                names.stream().map(name -> name + ",low").toList(),
                segmentRows,
                threads);
    }

    @ParameterizedTest
    @ValueSource(ints = {300, 900, 5000})
    void noiseGivesAtMostOneFindingAndPlantedLookAlikesAreFound(int count) {
        Random random = new Random(count);
        List<String> names = domains(random, count);
        IntStream.range(0, 30).forEach(number -> names.add("workstation-" + number));
        assertThat(names(names, 500, 2).run(MODULE).result().findings()).hasSizeLessThan(2);

        Set<Set<Long>> planted = new HashSet<>();
        for (int original = 0; original < 50; original++) {
            String name = names.get(original);
            int at = random.nextInt(name.length() - 4);
            names.add(name.substring(0, at)
                    + List.of("", "1", name.charAt(at) + "-").get(original % 3)
                    + name.substring(at + 1));
            planted.add(Set.of(original + 2L, names.size() + 1L));
        }
        Lab lab = names(names, 500, 2);
        ModuleRun run = lab.run(MODULE);
        assertThat(lab.lines(run).stream().filter(planted::contains)).hasSizeGreaterThanOrEqualTo(45);
        assertThat(lab.lines(lab.run(MODULE, "measure=jaro-winkler", "threshold=0.92")).stream()
                        .filter(planted::contains))
                .hasSizeGreaterThanOrEqualTo(45);
        Collections.shuffle(names, random);
        assertThat(names(names, 77, 1).run(MODULE).digest()).isEqualTo(run.digest());
    }

    @Property(seed = "1", tries = 100)
    void familiesAreTheClosureOfThePairwiseDefinition(@ForAll long seed) {
        Random random = new Random(seed);
        List<List<String>> rows = Stream.generate(
                        () -> List.of(word(random, "abc", random.nextInt(1, 7)), word(random, "xy", random.nextInt(4))))
                .limit(50)
                .distinct()
                .toList();
        List<Integer> weights = List.of(random.nextInt(1, 5), random.nextInt(1, 5));
        int percent = random.nextInt(50, 95);
        Lab lab = lab("a,b", rows.stream().map(row -> String.join(",", row)).toList(), 7, 2);
        assertThat(lab.lines(lab.run(
                        MODULE,
                        "fields=a,b",
                        "weights=" + weights.get(0) + "," + weights.get(1),
                        "threshold=" + percent / 100.0)))
                .containsExactlyInAnyOrderElementsOf(
                        Lab.closure(rows.size(), (x, y) -> alike(rows.get(x), rows.get(y), weights, percent)).stream()
                                .filter(lines -> lines.size() > 1)
                                .toList());
    }

    @Test
    void aWindowOverEverythingFindsWhatAllPairsDo() {
        Random random = new Random(1);
        List<List<String>> rows = Stream.generate(() -> List.of(word(random, "abcdef", 7)))
                .distinct()
                .limit(1100)
                .toList();
        Lab lab = names(rows.stream().map(row -> row.get(0)).toList(), 500, 2);
        assertThat(lab.lines(lab.run(MODULE, "window=1100")))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(
                        Lab.closure(rows.size(), (x, y) -> x < y && alike(rows.get(x), rows.get(y), List.of(1), 85))
                                .stream()
                                .filter(lines -> lines.size() > 1)
                                .toList());
    }

    private static boolean alike(List<String> one, List<String> other, List<Integer> weights, int percent) {
        long sum = 0;
        long weight = 0;
        for (int field = 0; field < one.size(); field++) {
            int length = Math.max(one.get(field).length(), other.get(field).length());
            if (length > 0) {
                sum += weights.get(field) * (1_000_000L * (length - edits(one.get(field), other.get(field))) / length);
                weight += weights.get(field);
            }
        }
        return sum >= weight * percent * 10_000;
    }

    private static int edits(String one, String other) {
        int[][] edits = new int[one.length() + 1][other.length() + 1];
        for (int i = 0; i <= one.length(); i++) {
            for (int j = 0; j <= other.length(); j++) {
                edits[i][j] = i == 0 || j == 0
                        ? i + j
                        : Math.min(
                                Math.min(edits[i - 1][j], edits[i][j - 1]) + 1,
                                edits[i - 1][j - 1] + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1));
            }
        }
        return edits[one.length()][other.length()];
    }

    @Test
    void longValuesAreComparedByTheirEndsAndLengths() {
        String text = word(new Random(1), ALPHABET, 20_000);
        Lab lab = names(List.of(text, text + "x", text.substring(0, 200) + text.substring(19_800)), 7, 2);
        assertThat(lab.lines(lab.run(MODULE))).containsExactly(Set.of(2L, 3L));
    }

    @Test
    void numberedNamesAreAlikeOnlyOnRequest() {
        Lab lab = names(List.of("webserver01", "webserver02"), 7, 2);
        assertThat(lab.run(MODULE).result().findings()).isEmpty();
        assertThat(lab.lines(lab.run(MODULE, "numbers=compare"))).containsExactly(Set.of(2L, 3L));
    }

    @Test
    void itSaysWhatToSupply() {
        Lab lab = lab("a,b", List.of("x,y"), 7, 2);
        assertThatThrownBy(() -> lab.run(MODULE))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("set near-duplicates.fields");
        assertThatThrownBy(() -> lab.run(MODULE, "fields=a,b", "weights=1"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("for each of");
    }
}
