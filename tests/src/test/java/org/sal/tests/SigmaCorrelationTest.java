package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sal.api.Finding;
import org.sal.api.Times;
import org.sal.engine.jobs.ModuleRun;

class SigmaCorrelationTest {
    private static final String PARTS = Stream.of("a", "b", "c")
            .map(name -> "title: %s\nname: %s\ndetection: {s: {kind|contains: %s}, condition: s}\n---\n"
                    .formatted(name, name, name))
            .collect(Collectors.joining());

    /** Each event is its second, its kind, its user and its size. */
    private static List<Map<String, String>> events(String text) {
        return Stream.of(text.split(", ", -1))
                .map(event -> event.split(" ", -1))
                .map(parts -> Map.of(
                        "creation_time",
                        Instant.ofEpochSecond(1_700_000_000 + Long.parseLong(parts[0]))
                                .toString(),
                        "kind",
                        parts[1],
                        parts[1].equals("c") ? "who" : "user",
                        parts.length > 2 ? parts[2] : "ada",
                        "size",
                        parts.length > 3 ? parts[3] : "1"))
                .toList();
    }

    private static String correlation(String body) {
        return "title: Outer\ncorrelation: {group-by: [user], timespan: 10s, " + body + "}\n";
    }

    private static Set<Set<Long>> firings(String rules, List<Map<String, String>> events) {
        DetectionLab lab = DetectionLab.of(events, 3, 2);
        ModuleRun run = lab.sigma(PARTS + rules, "sigma.only=Outer");
        assertThat(run.result().notes()).hasSize(1);
        assertThat(lab.lab.lines(run)).doesNotHaveDuplicates();
        return Set.copyOf(lab.lab.lines(run));
    }

    private static Set<Set<Long>> sets(String text) {
        return Stream.of(text.split("; ", -1))
                .map(DetectionLab::numbers)
                .filter(lines -> !lines.isEmpty())
                .collect(Collectors.toSet());
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            type: event_count, rules: [a], condition: {gte: 3} => 10 a, 0 a, 5 a ADA, 6 a bob, 40 a, 45 a, 51 a => 1 2 3
            type: event_count, rules: [a], condition: {gt: 1} => 0 a, 9 a, 18 a, 40 a, 40 a => 1 2 3; 4 5
            type: event_count, rules: [a, b], condition: {gte: 2} => 0 ab, 20 a, 21 b => 2 3
            type: event_count, rules: [a], condition: {gt: 1, lte: 2} => 0 a, 1 a, 2 a, 20 a, 21 a, 40 a => 4 5
            type: event_count, rules: [a], condition: {lt: 2} => 0 a, 1 a, 20 a => 3
            type: value_count, rules: [a], condition: {field: size, gte: 2} => 0 a ada 1, 1 a ada 1, 20 a ada 1, 21 a ada 2 => 3 4
            type: value_count, rules: [a], condition: {field: [size, kind], eq: 2} => 0 a ada 1, 1 ab ada 1 => 1 2
            type: value_sum, rules: [a], condition: {field: size, gt: 0.3} => 0 a ada 0.1, 1 a ada 0.2, 20 a ada 0.2, 21 a ada x, 22 a ada 0.2 => 3 5
            type: value_avg, rules: [a], condition: {field: size, gt: 5} => 0 a ada 9, 1 a ada 1, 20 a ada 2, 21 a ada 9 => 3 4
            type: value_median, rules: [a], condition: {field: size, gte: 3} => 0 a ada 1, 1 a ada 2, 2 a ada 99, 20 a ada 2, 21 a ada 4 => 4 5
            type: value_percentile, rules: [a], condition: {field: size, percentile: 75, eq: 4} => 0 a ada 1, 1 a ada 5, 20 a ada 3 => 1 2
            type: value_percentile, rules: [a], condition: {field: size, lte: 25} => 0 a ada x, 1 a ada X, 2 a ada y, 3 a ada x => 3
            type: temporal, rules: [a, b] => 0 b, 10 a, 30 a, 41 b, 42 a bob => 1 2
            type: temporal, rules: [a, b, c], condition: {gte: 2} => 0 b, 1 b, 20 a, 21 b => 3 4
            type: temporal, rules: [a, c], aliases: {user: {c: who}} => 0 a, 1 c, 2 c bob => 1 2
            type: temporal_ordered, rules: [a, b] => 0 b, 1 a, 2 b, 3 a, 30 b, 31 a => 2 3
            type: temporal_ordered, rules: [a, b] => 0 b, 0 a, 30 ab => 1 2
            type: temporal_ordered, rules: [a, c, b], condition: {gte: 2} => 0 a, 1 b, 30 b, 31 a => 1 2
            """)
    void eachTypeFiresWithItsEvents(String body, String events, String expected) {
        assertThat(firings(correlation(body), events(events))).isEqualTo(sets(expected));
    }

    @Test
    void aChainFiresWhileTheInnerRuleGoesOnAndCountsEachFiringOnce() {
        String many =
                "name: many\ncorrelation: {type: event_count, rules: [a], group-by: [size], timespan: 2s, condition: {gte: 2}}\n---\n";
        assertThat(firings(
                        many + correlation("type: temporal_ordered, rules: [many, b]"),
                        events("0 a, 1 a, 2 a, 3 b, 4 a, 5 b bob")))
                .isEqualTo(sets("1 2 3 4"));
        assertThat(firings(
                        many + correlation("type: event_count, rules: [many], condition: {gte: 2}"),
                        events("0 a, 1 a, 2 a, 3 a, 40 a, 41 a, 47 a, 48 a")))
                .isEqualTo(sets("5 6 7 8"));
    }

    @Test
    void aPartAlertsByItselfOnlyIfTheCorrelationSaysGenerate() {
        DetectionLab lab = DetectionLab.of(events("0 a, 5 a"), 3, 1);
        String rules = PARTS + correlation("type: event_count, rules: [a], condition: {gte: 2}");
        Finding firing = lab.sigma(rules).result().findings().get(0);
        assertThat(lab.sigma(rules).result().findings()).hasSize(1);
        assertThat(firing.title()).isEqualTo("Outer: user ada");
        assertThat(firing.last() - firing.first()).isEqualTo(5 * Times.SECOND);
        assertThat(lab.sigma(rules + "generate: true").result().findings())
                .extracting(Finding::title)
                .containsExactlyInAnyOrder("a", "Outer: user ada");
    }

    @Test
    void anEventWithoutATimeIsLeftOutAndCounted() {
        ModuleRun run = new DetectionLab("{'kind':'a','user':'ada'}")
                .sigma(PARTS + correlation("type: event_count, rules: [a], condition: {gte: 1}"));
        assertThat(run.result().findings()).isEmpty();
        assertThat(run.result().notes()).contains("Left out of correlations: 1 event without a time.");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            type: temporal, rules: [a, z] => no rule has the id or name 'z'
            type: temporal, rules: [a, Outer] => depends on itself
            type: count, rules: [a] => 'type' must be one of event_count,
            type: event_count, rules: [a] => needs a condition
            type: value_sum, rules: [a], condition: {gt: 1} => needs one 'field'
            type: temporal, rules: [a], aliases: {user: {b: who}} => is not among its rules
            """)
    void aCorrelationThatCannotRunSaysWhy(String body, String why) {
        assertThat(DetectionLab.of(events("0 a"), 3, 1)
                        .sigma(PARTS + correlation(body))
                        .result()
                        .notes())
                .anyMatch(note -> note.contains("rules.yml:14") && note.contains(why));
    }

    /** The plain twin: a window for each event, each judged by itself, and those that overlap joined. */
    @Test
    void slidingWindowsAgreeWithEachWindowJudgedAloneInAnyOrder() {
        Map<String, Predicate<List<Map<String, String>>>> types = Map.of(
                "type: event_count, rules: [a, b], condition: {gte: 4}", window -> window.size() >= 4,
                "type: value_count, rules: [a, b], condition: {field: size, gt: 2}",
                        window -> window.stream()
                                        .map(event -> event.get("size"))
                                        .distinct()
                                        .count()
                                > 2,
                "type: value_sum, rules: [a, b], condition: {field: size, gte: 7}",
                        window -> window.stream()
                                        .mapToInt(event -> Integer.parseInt(event.get("size")))
                                        .sum()
                                >= 7,
                "type: temporal, rules: [a, b]",
                        window -> window.stream()
                                        .map(event -> event.get("kind"))
                                        .distinct()
                                        .count()
                                == 2);
        for (int seed = 0; seed < 10; seed++) {
            Random random = new Random(seed);
            List<Map<String, String>> events = events(Stream.generate(() -> random.nextInt(200)
                            + (random.nextBoolean() ? " a" : " b") + " u" + random.nextInt(2) + " " + random.nextInt(4))
                    .limit(80)
                    .collect(Collectors.joining(", ")));
            types.forEach((body, holds) -> {
                List<Set<Long>> expected = new ArrayList<>();
                for (Map<String, String> last : events) {
                    Set<Long> window = IntStream.range(0, events.size())
                            .filter(i -> {
                                long before = Duration.between(
                                                Instant.parse(events.get(i).get("creation_time")),
                                                Instant.parse(last.get("creation_time")))
                                        .toSeconds();
                                return before >= 0
                                        && before <= 10
                                        && events.get(i).get("user").equals(last.get("user"));
                            })
                            .mapToObj(i -> i + 1L)
                            .collect(Collectors.toCollection(HashSet::new));
                    if (holds.test(window.stream()
                            .map(line -> events.get(line.intValue() - 1))
                            .toList())) {
                        List<Set<Long>> touching = expected.stream()
                                .filter(other -> !Collections.disjoint(other, window))
                                .toList();
                        expected.removeAll(touching);
                        touching.forEach(window::addAll);
                        expected.add(window);
                    }
                }
                assertThat(firings(correlation(body), events))
                        .as(body)
                        .isNotEmpty()
                        .isEqualTo(Set.copyOf(expected));
            });
            List<Map<String, String>> shuffled = new ArrayList<>(events);
            Collections.shuffle(shuffled, random);
            String ordered = PARTS + correlation("type: temporal_ordered, rules: [a, b]");
            assertThat(DetectionLab.of(shuffled, 50, 1).sigma(ordered).digest())
                    .isEqualTo(DetectionLab.of(events, 7, 2).sigma(ordered).digest());
        }
    }
}
