package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sal.engine.jobs.ModuleRun;

/** Random rules on random events, against each rule tried on each event with the JDK's regular expressions. */
class SigmaPlainTwinTest {
    /** Few, so that patterns overlap; some differ only in case, and some share a class in the automaton. */
    private static final String LETTERS = "aabAB-/ .\u00E4\u00C4\u00F4";

    private static final List<String> FIELDS = List.of("x", "y");

    private record Twin(String yaml, Predicate<Map<String, String>> holds) {}

    private static <T> T pick(Random random, List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private static String word(Random random, String letters, int longest) {
        return random.ints(1 + random.nextInt(longest), 0, letters.length())
                .mapToObj(at -> letters.substring(at, at + 1))
                .collect(Collectors.joining());
    }

    private static String regex(Random random, int depth) {
        StringBuilder regex = new StringBuilder();
        for (int left = random.nextInt(3); left >= 0; left--) {
            if (depth < 2 && random.nextInt(4) == 0) {
                // The JDK would take exponential time on a group with a star.
                regex.append(pick(random, List.of("(", "(?:", "(?i:")))
                        .append(regex(random, depth + 1))
                        .append(random.nextBoolean() ? "|" + regex(random, depth + 1) : "")
                        .append(pick(random, List.of(")", ")?", "){0,1}", "){1,2}")));
            } else {
                regex.append(pick(
                                random,
                                List.of(
                                        "a", "ab", "B", "-", "\\.", "\\x61", "\\w", ".", ".", "\u00E4", "[^A]", "[]a|]",
                                        "[^(b]", "/ ")))
                        .append(pick(
                                random, List.of("", "", "", "", "?", "*", "+", "+?", "{2}", "{0,2}", "{1,}", "{7}")));
            }
        }
        return regex.toString();
    }

    private static Twin selection(Random random, List<Map<String, String>> events) {
        String field = pick(random, List.of("x", "y", "x", "y", ""));
        String place = pick(random, List.of("", "|contains", "|startswith", "|endswith", "|re"));
        boolean cased = place.equals("|re") || random.nextInt(4) == 0;
        boolean all = random.nextInt(4) == 0;
        List<String> values = new ArrayList<>();
        List<Pattern> patterns = new ArrayList<>();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            String known = pick(random, events).getOrDefault("x", "a");
            String value = place.equals("|re")
                    ? regex(random, 0) + "[ab]"
                    : random.nextBoolean()
                            ? word(random, LETTERS + "*?", 4)
                            : known.substring(random.nextInt(known.length()));
            String glob = value.chars()
                    .mapToObj(c -> c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(Character.toString(c)))
                    .collect(Collectors.joining());
            boolean anywhere = place.equals("|contains") || (field.isEmpty() && place.isEmpty());
            values.add("'" + value + "'");
            patterns.add(Pattern.compile(
                    place.equals("|re")
                            ? value
                            : (anywhere || place.equals("|endswith") ? "" : "^")
                                    + glob
                                    + (anywhere || place.equals("|startswith") ? "" : "$"),
                    cased ? Pattern.UNICODE_CASE : Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE));
        }
        return new Twin(
                "{'" + field + place + (cased ? "|cased" : "") + (all ? "|all" : "") + "': " + values + "}", event -> {
                    long found = patterns.stream()
                            .filter(pattern -> (field.isEmpty() ? FIELDS : List.of(field))
                                    .stream()
                                            .anyMatch(name -> event.containsKey(name)
                                                    && pattern.matcher(event.get(name))
                                                            .find()))
                            .count();
                    return all ? found == patterns.size() : found > 0;
                });
    }

    private static Twin condition(Random random, List<Twin> selections, int depth) {
        if (depth == 3 || random.nextInt(3) == 0) {
            int chosen = random.nextInt(selections.size());
            return new Twin("s" + chosen, selections.get(chosen).holds);
        }
        Twin one = condition(random, selections, depth + 1);
        Twin other = condition(random, selections, depth + 1);
        return pick(
                random,
                List.of(
                        new Twin("not " + one.yaml, one.holds.negate()),
                        new Twin("(" + one.yaml + " and " + other.yaml + ")", one.holds.and(other.holds)),
                        new Twin("(" + one.yaml + " or " + other.yaml + ")", one.holds.or(other.holds))));
    }

    @Test
    void allRulesTogetherMatchWhatEachMatchesAlone() {
        for (int seed = 0; seed < 12; seed++) {
            Random random = new Random(seed);
            List<Map<String, String>> events = new ArrayList<>();
            for (int i = 0; i < 200; i++) {
                Map<String, String> event = new HashMap<>(Map.of("creation_time", "2024-01-01T00:00:00Z"));
                FIELDS.stream()
                        .filter(field -> random.nextInt(6) > 0)
                        .forEach(field -> event.put(
                                field,
                                word(random, LETTERS, random.nextBoolean() ? 3 : 16)
                                        .replaceAll("^ | $", "a")));
                events.add(event);
            }
            Map<String, Set<Long>> expected = new HashMap<>();
            Map<String, String> texts = new HashMap<>();
            for (int id = 0; id < 150; id++) {
                List<Twin> selections = Stream.generate(() -> selection(random, events))
                        .limit(3)
                        .toList();
                Twin rule = condition(random, selections, 0);
                texts.put(
                        "r" + id,
                        "id: r%d\ndetection: {s0: %s, s1: %s, s2: %s, condition: %s}\n"
                                .formatted(
                                        id,
                                        selections.get(0).yaml,
                                        selections.get(1).yaml,
                                        selections.get(2).yaml,
                                        rule.yaml));
                expected.put(
                        "r" + id,
                        IntStream.range(0, events.size())
                                .filter(i -> rule.holds.test(events.get(i)))
                                .mapToObj(i -> i + 1L)
                                .collect(Collectors.toSet()));
            }
            DetectionLab lab = DetectionLab.of(events, 30 + 20 * seed, 2);
            ModuleRun run = lab.sigma(String.join("---\n", texts.values()));
            assertThat(run.result().notes()).hasSize(1);
            Map<String, Set<Long>> found = new HashMap<>();
            Iterator<Set<Long>> lines = lab.lab.lines(run).iterator();
            run.result().findings().forEach(finding -> found.put(DetectionLab.detail(finding, "rule"), lines.next()));
            expected.forEach((id, own) -> assertThat(found.getOrDefault(id, Set.of()))
                    .as(texts.get(id))
                    .isEqualTo(own));
        }
    }
}
