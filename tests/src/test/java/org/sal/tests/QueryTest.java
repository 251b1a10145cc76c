package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.UsageException;
import org.sal.storage.query.Groups;
import org.sal.storage.query.Period;
import org.sal.storage.query.Query;

class QueryTest {
    private static final List<String> SEVERITIES = List.of("info", "low", "medium", "high", "critical");
    private static final List<String> TEXTS = List.of("Port Scan", "scanner", "a*b", "Login OR not", "é");

    /** A number below zero stands for an absent value. */
    private record Row(int hour, int severity, int port, int host, int secondTarget, String text, List<String> tags) {
        String json() {
            return "{\"classification_text\":\"" + text + "\",\"tags\":"
                    + tags.stream().map(tag -> '"' + tag + '"').toList()
                    + (hour < 0 ? "" : ",\"creation_time\":" + (1_773_014_400 + 3600 * hour))
                    + ",\"late\":" + (hour >= 30) + ",\"id\":" + (port == 3 ? 19876543 : 1)
                    + ",\"seen\":\"2026-01-01T07:" + (port == 4 ? 3 : 0) + "0:00Z\""
                    + (severity < 0 ? "" : ",\"severity\":\"" + SEVERITIES.get(severity) + "\"")
                    + (port < 0
                            ? ""
                            : ",\"target_port\":" + port + ",\"mixed\":"
                                    + (port % 2 == 0 ? port + ".0" : "\"" + port + "\""))
                    + (host < 0 ? "" : ",\"target_address\":\"10.0.0." + host + "\"")
                    + (secondTarget < 0 ? "" : ",\"target_address_1\":\"10.0.0." + secondTarget + "\"") + "}\n";
        }
    }

    private record Case(String query, Predicate<Row> test) {}

    private static Case term(Random random) {
        int n = random.nextInt(12);
        int level = random.nextInt(5);
        List<Case> terms = List.of(
                new Case("target_port:" + n, row -> row.port == n),
                new Case("mixed:" + n, row -> row.port == n),
                new Case("mixed:>" + n, row -> row.port > n),
                new Case("target_port:[2 TO " + n + "}", row -> row.port >= 2 && row.port < n),
                new Case("target_port:(1 OR " + n + ")", row -> row.port == 1 || row.port == n),
                new Case("target_port:*", row -> row.port >= 0),
                new Case("severity:>=" + SEVERITIES.get(level), row -> row.severity >= level),
                new Case("severity:<" + SEVERITIES.get(level), row -> row.severity >= 0 && row.severity < level),
                new Case("target_address:\"::/0\"", row -> row.host >= 0 || row.secondTarget >= 0),
                new Case("target_address:\"2001:db8::/32\"", row -> false),
                new Case("target_address:10.0.0.8/30", row -> row.host / 4 == 2 || row.secondTarget / 4 == 2),
                new Case("target_address:>10.0.0." + n, row -> row.host > n || row.secondTarget > n),
                new Case(
                        "classification_text:*SCAN*",
                        row -> row.text.toLowerCase(Locale.ROOT).contains("scan")),
                new Case("classification_text:scan", row -> false),
                new Case("classification_text:?", row -> row.text.length() == 1),
                new Case("classification_text:\"login or NOT\"", row -> row.text.startsWith("Login")),
                new Case("classification_text:*\\**", row -> row.text.contains("*")),
                new Case("tags:red", row -> row.tags.contains("red")),
                new Case("-tags:red", row -> !row.tags.contains("red")),
                new Case("tru", row -> row.hour >= 30),
                new Case("987?54", row -> row.port == 3),
                new Case("\"t07:3\"", row -> row.port == 4),
                new Case("ree", row -> row.tags.contains("green")),
                new Case("creation_time:2026-03-10", row -> row.hour >= 24 && row.hour < 48),
                new Case("creation_time:>2026-03-09", row -> row.hour >= 24),
                new Case("creation_time:<=2026-03-09T12:00+02:00", row -> row.hour >= 0 && row.hour <= 10));
        return terms.get(random.nextInt(terms.size()));
    }

    private static Case query(Random random, int depth) {
        if (depth == 0) {
            return term(random);
        }
        Case a = query(random, random.nextInt(depth));
        Case b = query(random, random.nextInt(depth));
        Case c = term(random);
        return switch (random.nextInt(3)) {
            case 0 ->
                new Case("(" + a.query + " OR " + b.query + " and " + c.query + ")", a.test.or(b.test.and(c.test)));
            case 1 ->
                new Case(
                        "(NOT " + a.query + " " + b.query + ")", a.test.negate().and(b.test));
            default ->
                new Case(
                        "NOT(" + a.query + " OR " + b.query + ")",
                        a.test.or(b.test).negate());
        };
    }

    @Property(seed = "1", tries = 40)
    void aQuerySelectsWhatARowByRowFilterDoes(@ForAll Random random) {
        List<Row> rows = IntStream.range(0, 600)
                .mapToObj(n -> new Row(
                        random.nextInt(9) == 0 ? -1 : n / 10,
                        random.nextInt(-1, 5),
                        random.nextInt(-2, 12),
                        random.nextInt(-2, 16),
                        random.nextInt(-40, 16),
                        TEXTS.get(random.nextInt(5)),
                        Stream.of("red", "green")
                                .filter(tag -> random.nextBoolean())
                                .toList()))
                .toList();
        Lab lab = new Lab(rows.stream().map(Row::json).collect(Collectors.joining()), random.nextInt(1, 700), 2);
        for (int i = 0; i < 30; i++) {
            Case query = query(random, random.nextInt(4));
            List<String> found = new ArrayList<>();
            for (Batch batch : new Query(query.query, ZoneOffset.UTC, Period.ALWAYS)
                    .select(lab.store.snapshot(), lab.workers)
                    .batches()) {
                Column texts = batch.column("classification_text");
                IntStream.range(0, batch.size())
                        .forEach(row -> found.add(
                                batch.origin(row).line() + " " + texts.at(row).text()));
            }
            assertThat(found)
                    .as(query.query)
                    .containsExactlyInAnyOrderElementsOf(IntStream.range(0, rows.size())
                            .filter(row -> query.test.test(rows.get(row)))
                            .mapToObj(row -> (row + 1) + " " + rows.get(row).text)
                            .toList());
        }
    }

    @Property(seed = "1", tries = 60)
    void aRangeOverPackedNumbersOfAnyWidthSelectsWhatComparingThemDoes(@ForAll Random random) {
        int width = random.nextInt(4) == 0 ? random.nextInt(60) : random.nextInt(19);
        long base = random.nextLong(-1000, 1000);
        long[] numbers = random.longs(random.nextInt(1, 1500), base, base + (1L << width))
                .toArray();
        Lab lab = new Lab(
                IntStream.range(0, numbers.length)
                        .mapToObj(
                                row -> "{\"creation_time\":" + (1_773_014_400 + row) + ",\"n\":" + numbers[row] + "}\n")
                        .collect(Collectors.joining()),
                2000,
                1);
        for (int i = 0; i < 20; i++) {
            long least = numbers[random.nextInt(numbers.length)] + random.nextInt(-1, 2);
            long most = i % 3 == 0 ? least + 1 : numbers[random.nextInt(numbers.length)] + random.nextInt(-1, 2);
            int since = random.nextInt(numbers.length);
            String query = "creation_time:>=" + Instant.ofEpochSecond(1_773_014_400L + since) + " AND n:[" + least
                    + " TO " + most + "}";
            assertThat(new Query(query, ZoneOffset.UTC, Period.ALWAYS)
                            .select(lab.store.snapshot(), lab.workers).batches().stream()
                                    .flatMap(batch -> IntStream.range(0, batch.size())
                                            .mapToObj(row -> batch.origin(row).line() - 1)))
                    .as(query)
                    .containsExactlyElementsOf(LongStream.range(since, numbers.length)
                            .filter(row -> numbers[(int) row] >= least && numbers[(int) row] < most)
                            .boxed()
                            .toList());
        }
    }

    @Property(seed = "1", tries = 30)
    void groupsAreWhatCountingRowByRowGives(@ForAll Random random) {
        int kinds = 1 + random.nextInt(1 << random.nextInt(11));
        String prefix = random.nextBoolean() ? "" : "text ";
        List<String> values = random.ints(random.nextInt(1, 1500), 0, kinds)
                .mapToObj(n -> prefix + n)
                .toList();
        Lab lab = new Lab(
                values.stream()
                        .map(value -> "{\"n\":" + (prefix.isEmpty() ? value : '"' + value + '"') + "}\n")
                        .collect(Collectors.joining()),
                random.nextInt(1, 2000),
                2);
        // The second time, decoded texts are reused.
        for (int turn = 0; turn < 2; turn++) {
            assertThat(Groups.of(lab.store.snapshot(), List.of("n"), kinds, lab.workers).largest().stream()
                            .collect(
                                    Collectors.toMap(group -> group.key().get(0).text(), Groups.Group::events)))
                    .isEqualTo(values.stream().collect(Collectors.groupingBy(value -> value, Collectors.counting())));
        }
    }

    @ParameterizedTest
    @CsvSource({"?x, 1", "??x, 0", "*?x, 1", "*𐐨*, 1", "𐐨x*, 1", "*x?, 0"})
    void aWildcardTakesACharacterOfTwoUnitsAsOne(String pattern, int found) {
        Lab lab = new Lab("{\"a\":\"𐐀X\"}");
        assertThat(new Query("a:" + pattern, ZoneOffset.UTC, Period.ALWAYS)
                        .select(lab.store.snapshot(), lab.workers)
                        .size())
                .isEqualTo(found);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "severity:high AND target_prot:22|character 19, 'target_prot:22': no event has the field 'target_prot'. Did you mean target_port?",
                "(severity:high|character 1, '(severity:high': this bracket is not closed",
                "severity:high)|character 14, ')': this bracket closes nothing",
                "severity:awful|character 10, 'awful': this must be a severity",
                "severity:high AND|at its end: a value is missing",
                "OR x|character 1, 'OR x': a condition is missing",
                "target_port:[1 5]|character 16, '5]': a range needs TO",
                "target_port:ssh|this must be a number",
                "category:\"Misc|character 10, '\"Misc': this quote is not closed",
                "source_address:10.0.0.0/40|this is not a network",
                "creation_time:>03/09/2026|which number is the day"
            })
    void aMistakeIsPointedAt(String query, String message) {
        Lab lab = new Lab("{\"a\":1}");
        assertThatThrownBy(
                        () -> new Query(query, ZoneOffset.UTC, Period.ALWAYS).select(lab.store.snapshot(), lab.workers))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "or", "a b", "*", "say \"x\\", "\u201Cquoted\u201D\u00A0", "10.0.0.1)"})
    void aNarrowedQueryFindsExactlyItsValue(String value) throws IOException {
        Lab lab = new Lab("{\"a\":\"other\"}\n{\"a\":\"one more\"}\n"
                + new ObjectMapper().writeValueAsString(Map.of("a", value)));
        for (boolean exclude : List.of(false, true)) {
            assertThat(new Query(Query.narrowed("a:other OR a:*", "a", value, exclude), ZoneOffset.UTC, Period.ALWAYS)
                            .select(lab.store.snapshot(), lab.workers)
                            .size())
                    .isEqualTo(exclude ? 2 : 1);
        }
    }

    @Test
    void deepNestingIsRefused() {
        assertThatThrownBy(() -> new Query("(".repeat(50_000), ZoneOffset.UTC, Period.ALWAYS))
                .hasMessageContaining("64 levels");
    }

    @Test
    void analyzeSeesOnlyWhatMatchesAndSaysSo(@TempDir Path folder) throws IOException {
        String alerts =
                "creation_time,classification_text,target_port\n1773000000,x,22\n1773000001,x,80\n1773000002,x,22\n";
        Path evidence = folder.resolve("evidence.csv");
        JsonNode report = Run.with(
                        Map.of(),
                        alerts,
                        "analyze",
                        "-",
                        "--query",
                        "target_port:22",
                        "--output",
                        "json",
                        "--evidence",
                        evidence)
                .json();
        assertThat(report.get("events").asInt()).isEqualTo(3);
        assertThat(report.get("selected").asInt()).isEqualTo(2);
        assertThat(Files.readAllLines(evidence))
                .filteredOn(row -> row.startsWith("incidents"))
                .containsExactly("incidents,1,(standard input),2", "incidents,1,(standard input),4");
        assertThat(Run.with(Map.of(), alerts, "analyze", "-", "--query", "target_port:23")
                        .out())
                .contains("The analysis covers 0 of them");
    }
}
