package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sal.api.SalException;

class PrerequisitesTest {
    private static final String HEADER = "creation_time,classification_text,source_address,target_address\n";
    private static final List<String> FACTS = List.of(
            "a source", "a target", "b source", "b target", "pair source target", "pair target source", "global");

    private record Row(int second, int type, int source, int target) {
        Set<String> instantiate(List<String> facts) {
            return facts.stream()
                    .map(fact -> fact.replace("source", "h" + source).replace("target", "h" + target))
                    .collect(Collectors.toSet());
        }
    }

    private static String setting(Path folder, String text) throws IOException {
        return "knowledge=" + Files.writeString(folder.resolve("mine.yaml"), text);
    }

    @Property(seed = "1", tries = 100)
    void scenariosAreTheComponentsOfThePairwiseDefinition(@ForAll Random random) throws IOException {
        Supplier<List<String>> someFacts = () -> random.ints(random.nextInt(3), 0, FACTS.size())
                .mapToObj(FACTS::get)
                .toList();
        List<List<String>> requires = Stream.generate(someFacts).limit(4).toList();
        List<List<String>> gives = Stream.generate(someFacts).limit(4).toList();
        Map<String, Integer> lifetimes = Map.of("a", 200, "b", 50, "pair", 400, "global", 20);
        Path file = Files.writeString(
                Files.createTempFile("sal-test-", ".yaml"),
                "facts:\n  a x: {lifetime: 200s}\n  b x: {lifetime: 50s, implies: [a x]}\n  pair x y: {lifetime: 400s, implies: [b y]}\n  global: {lifetime: 20s}\ntypes:\n"
                        + IntStream.range(0, 4)
                                .mapToObj(type -> "  t" + type + ": {signature: s" + type + ", requires: "
                                        + requires.get(type) + ", gives: " + gives.get(type) + "}\n")
                                .collect(Collectors.joining()));
        List<Row> rows = Stream.generate(
                        () -> new Row(10 * random.nextInt(90), random.nextInt(4), random.nextInt(2), random.nextInt(3)))
                .limit(60)
                .toList();
        BiPredicate<Integer, Integer> sameBurst = (x, y) -> rows.get(x)
                        .equals(new Row(rows.get(x).second, rows.get(y).type, rows.get(y).source, rows.get(y).target))
                && Math.abs(rows.get(x).second - rows.get(y).second) < 60;
        Set<Set<Long>> bursts = Lab.closure(rows.size(), sameBurst);
        List<java.util.IntSummaryStatistics> spans = IntStream.range(0, rows.size())
                .mapToObj(row -> bursts.stream()
                        .filter(lines -> lines.contains(row + 2L))
                        .flatMap(Set::stream)
                        .mapToInt(line -> rows.get(line.intValue() - 2).second)
                        .summaryStatistics())
                .toList();
        Set<Set<Long>> expected = Lab.closure(rows.size(), (x, y) -> {
            Set<String> given = new HashSet<>(rows.get(x).instantiate(gives.get(rows.get(x).type)));
            for (int round = 0; round < 2; round++) {
                List.copyOf(given)
                        .forEach(fact -> given.add(fact.replaceFirst("^b", "a").replaceFirst("^pair h.", "b")));
            }
            given.retainAll(rows.get(y).instantiate(requires.get(rows.get(y).type)));
            return sameBurst.test(x, y)
                    || (spans.get(x).getMin() < spans.get(y).getMax()
                            && given.stream()
                                    .anyMatch(fact ->
                                            spans.get(y).getMin() - spans.get(x).getMax()
                                                    < lifetimes.get(fact.replaceFirst(" .*", ""))));
        });
        expected.removeAll(bursts);

        Lab lab = new Lab(HEADER
                + rows.stream()
                        .map(row -> (1_773_000_000 + row.second) + ",s" + row.type + ",10.0.0." + row.source
                                + ",10.0.0." + row.target + "\n")
                        .collect(Collectors.joining()));
        assertThat(lab.lines(lab.run("prerequisites", "knowledge=" + file)))
                .containsExactlyInAnyOrderElementsOf(expected);
        Files.delete(file);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "types:;  t:;    signature: x;    gives: [owned target]|mine.yaml:4: the fact owned is not declared",
                "types:;  t:;    signature: x;    gives: [scanned target]|mine.yaml:4: the fact scanned takes 2 arguments",
                "types:;  t:;    signature: x;    gives: [rooted victim]|mine.yaml:4: the arguments",
                "types:;  t:;    signatures: x|mine.yaml:3: 'signatures' means nothing here",
                "types:;  t:;    stage: attempt|mine.yaml:2: the type 't' matches nothing",
                "types:;  t:;    signature: *scan|mine.yaml:3: the YAML is not valid",
                "facts:;  f x:;    lifetime: long|mine.yaml:3: lifetime must be a duration",
                "<KnowledgeBase>;<Predicates>;<Predicate/>;</Predicates></KnowledgeBase>|mine.yaml:3: Predicate lacks its Name",
                "<KnowledgeBase>;<Predicates>;</KnowledgeBase>|mine.yaml:3: the XML is not well-formed"
            })
    void aMistakeIsReportedWithItsLine(String text, String message, @TempDir Path folder) throws IOException {
        String setting = setting(folder, text.replace(';', '\n'));
        assertThatThrownBy(() -> new Lab(HEADER + "1773000000,x,,\n").run("prerequisites", setting))
                .isInstanceOf(SalException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aUsersTypeWinsAndUntypedSignaturesAreNamed(@TempDir Path folder) throws IOException {
        Lab lab = new Lab(
                HEADER
                        + "1773000000,ET SCAN x,10.0.0.1,10.0.0.2\n1773000100,ET EXPLOIT y,10.0.0.1,10.0.0.2\n1773000200,Home-made rule,,\n");
        assertThat(lab.lines(lab.run("prerequisites"))).containsExactly(Set.of(2L, 3L));
        assertThat(lab.run("prerequisites").result().notes().toString())
                .contains("Typed 2 of 3", "Without a type: \"Home-made rule\"");
        assertThat(lab.lines(lab.run(
                        "prerequisites",
                        setting(folder, "types:\n  our scanner: {signature: et scan x, stage: none}\n"))))
                .isEmpty();
    }

    @Test
    void ncsusTypesLinkSignaturesThatOursDoNotKnow() {
        Lab lab = new Lab(
                HEADER
                        + "1773000000,SNMP missing community string attempt,10.0.0.1,10.0.0.2\n1773000100,DDOS mstream client to handler,10.0.0.3,10.0.0.2\n");
        assertThat(lab.lines(lab.run("prerequisites"))).isEmpty();
        assertThat(lab.lines(
                        lab.run("prerequisites", "knowledge=" + Project.referenceData("rules/ncsu-snort-types.xml"))))
                .containsExactly(Set.of(2L, 3L));
    }

    @Test
    void nineInTenOfARealContestsSignaturesHaveFacts() throws IOException {
        String note = Run.sal("analyze", Project.referenceData("cptc"), "--module", "prerequisites", "--output", "json")
                .json()
                .at("/results/0/notes/0")
                .asText();
        List<Integer> counts = Pattern.compile("\\d+")
                .matcher(note)
                .results()
                .map(number -> Integer.valueOf(number.group()))
                .toList();
        assertThat(counts.get(2)).as(note).isGreaterThan(100).isGreaterThanOrEqualTo(counts.get(1) * 9 / 10);
    }
}
