package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.jobs.ModuleRun;

class IntelTest {
    private static final String MD5 = "0123456789abcdef0123456789abcdef";
    private static final DetectionLab EVENTS = new DetectionLab(
            "{'creation_time':'2024-03-01T00:00:00Z','target_address':'198.51.100.7','target_port':443}",
            "{'creation_time':'2024-05-01T00:00:00Z','target_address':'198.51.100.7','target_port':22}",
            "{'asked':'www.evil.example'}",
            "{'sums':'SHA1=00,MD5=" + MD5.toUpperCase(Locale.ROOT) + "'}",
            "{'http':{'hostname':'Files.Example','url':'/a?b=1,2'}}",
            "{'source_address':'203.0.113.130'}");

    private static Set<Long> hits(String feed) {
        return EVENTS.lines(EVENTS.intel(DetectionLab.file("feed", feed)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            198.51.100.7 => 198.51.100.7 ~ from 198.51.100.7. ~ outside:198.51.100.7/80 ~ ::ffff:198.51.100.7 ~ http://198.51.100.7:81/x => 198.51.100.70 ~ 1198.51.100.7 ~ 198.51.100.7.5 ~ 198.51.100.7.example.org ~ Version=198.51.100.7
            203.0.113.128/25 => 203.0.113.128 ~ 203.0.113.255->10.0.0.1 => 203.0.113.127 ~ 203.0.114.128 ~ 203.0.113.256
            2001:DB8:0::7 => 2001:db8::7 ~ [2001:0db8:0:0:0:0:0:7]:443 ~ outside:2001:db8::7/80 => 2001:db8::70 ~ 2001:db8::7:1 ~ 2001:db8:1::7
            2001:db8::/32 => 2001:db8:ffff::1 => 2001:db9::1
            evil[.]example => EVIL.example. ~ a.b.evil.example ~ x@evil.example ~ curl https://evil.example/x => notevil.example ~ not-evil.example ~ evil.example.org ~ evil.examples ~ http://good.example/evil.example ~ http://evil.example@good.example/
            b\u00FCcher.example => xn--bcher-kva.example ~ B\u00DCCHER.example => bucher.example
            hxxp://files.example/A => https://FILES.example:443/A#top ~ files.example/A ~ iwr('http://files.example/A');x ~ see http://files.example/A. => http://files.example/a ~ http://files.example/AB ~ http://files.example/A/b ~ http://files.example:81/A ~ files.example ~ http://my.files.example/A
            0123456789abcdef0123456789abcdef => MD5=0123456789ABCDEF0123456789ABCDEF,X ~ /tmp/0123456789abcdef0123456789abcdef.bin => 0123456789abcdef0123456789abcdee ~ 0123456789abcdef0123456789abcdef01234567
            Eve@mail.example => <eve@MAIL.example> => steve@mail.example ~ eve@mail.example.org ~ mail.example
            """)
    void findsAnIndicatorWhereverItStandsAndNoNearMiss(String indicator, String hits, String misses) {
        List<Map<String, String>> events = Stream.of((hits + " ~ " + misses).split(" ~ ", -1))
                .map(text -> Map.of("seen", text))
                .toList();
        DetectionLab lab = DetectionLab.of(events, 4, 2);
        assertThat(lab.lines(lab.intel(DetectionLab.file("feed", indicator))).stream()
                        .map(line -> events.get(line.intValue() - 1).get("seen")))
                .containsExactly(hits.split(" ~ ", -1));
    }

    @Test
    void whatOnlyDescribesARuleOrAVersionIsNoHit() {
        DetectionLab lab = new DetectionLab(
                "{'rule':{'info':'See evil.example'},'reference':'evil.example','FileVersion':'10.0.0.1','user_agent':'Browser/10.0.0.1'}");
        assertThat(lab.intel(DetectionLab.file("feed", "evil.example\n10.0.0.0/8"))
                        .result()
                        .findings())
                .isEmpty();
    }

    @Test
    void randomNetworksHitExactlyTheAddressesInThem() {
        Random random = new Random(1);
        IntFunction<String> dotted = low -> "10.0." + (low >> 8) + "." + (low & 255);
        int[] addresses = random.ints(500, 0, 1 << 16).toArray();
        List<int[]> networks = Stream.generate(() -> new int[] {random.nextInt(1 << 16), random.nextInt(12)})
                .limit(60)
                .toList();
        DetectionLab lab = DetectionLab.of(
                Arrays.stream(addresses)
                        .mapToObj(low -> Map.of("source_address", dotted.apply(low)))
                        .toList(),
                64,
                2);
        String feed = networks.stream()
                .map(network -> dotted.apply(network[0]) + "/" + (32 - network[1]) + "\n")
                .collect(Collectors.joining());
        assertThat(lab.lines(lab.intel(DetectionLab.file("feed", feed))))
                .isNotEmpty()
                .containsExactlyElementsOf(IntStream.range(0, addresses.length)
                        .filter(i -> networks.stream()
                                .anyMatch(network -> network[0] >> network[1] == addresses[i] >> network[1]))
                        .mapToObj(i -> i + 1L)
                        .toList());
    }

    @Test
    void readsListsAsTheyArePublished() {
        assertThat(hits("\uFEFF# Ours\r\n198.051.100.007:22  # ssh\r\n\r\n*.evil.example\r\n203.0.113.0/24 ; SBL1\r\n"))
                .containsExactly(2L, 3L, 6L);
        assertThat(hits("127.0.0.1 localhost\n0.0.0.0 evil.example\n")).containsExactly(3L);
        assertThat(hits("http://files.example/a?b=1,2\n")).containsExactly(5L);
        assertThat(
                        hits(
                                "Report of May\n# id,url,reporter\n\"1\",\"http://files.example/a?b=1,2\",\"evil.example\"\n\"2\",\"http://x.example/\",\"x\"\n"))
                .containsExactly(5L);
        assertThat(hits("Source;Value;To IDS\nevil.example;" + MD5 + ";1\nx;198.51.100.7;0\n"))
                .containsExactly(4L);
        assertThat(hits("2024-01-01\tevil.example\tphishing\n")).containsExactly(3L);
        assertThat(hits("[\"evil.example\", \"198.51.100.7\"]")).containsExactly(1L, 2L, 3L);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            [ipv4-addr:value = '198.51.100.7/32'] => `` => 1 2
            [ipv4-addr:value ISSUBSET '203.0.113.0/24'] OR [domain-name:value IN ('a.example', 'evil.example')] => `` => 3 6
            [file:hashes.'MD5' = '0123456789abcdef0123456789abcdef' AND file:name = 'it\\\\'s'] => `` => 4
            [url:value = 'http://files.example/a?b=1,2'] WITHIN 5 SECONDS => `` => 5
            [network-traffic:dst_ref.type = 'ipv4-addr' AND network-traffic:dst_ref.value = '198.51.100.7' AND network-traffic:dst_port = 22] => `` => 2
            [ipv4-addr:value = '198.51.100.7'] => ,"valid_until":"2024-04-01T00:00:00Z" => 1
            [ipv4-addr:value = '198.51.100.7'] => ,"revoked":true => ``
            [ipv4-addr:value = '198.51.100.7'] => ,"pattern_type":"snort" => ``
            [ipv4-addr:value != '198.51.100.7'] => `` => ``
            [ipv4-addr:value NOT IN ('198.51.100.7')] => `` => ``
            [ipv4-addr:value = '198.51.100.7'] FOLLOWEDBY [file:hashes.MD5 = '0123456789abcdef0123456789abcdef'] => `` => ``
            [ipv4-addr:value = '198.51.100.7'] REPEATS 5 TIMES => `` => ``
            [ipv4-addr:value = '198.51.100.7' => `` => ``
            """)
    void readsStixPatternsAndSaysWhatItPassesOver(String pattern, String more, String lines) {
        ModuleRun run = EVENTS.intel(DetectionLab.file("feed.json", """
                {"type":"bundle","id":"bundle--1","objects":[{"type":"indicator","id":"indicator--1","valid_from":"2030-01-01T00:00:00Z","pattern":"%s"%s},
                {"type":"malware","id":"malware--1","name":"Imp"},
                {"type":"relationship","id":"relationship--1","relationship_type":"indicates","source_ref":"indicator--1","target_ref":"malware--1"}]}
                """.formatted(pattern, more)));
        assertThat(EVENTS.lines(run)).isEqualTo(DetectionLab.numbers(lines));
        assertThat(run.result().notes().toString().contains("passed over 1 ")).isEqualTo(lines.isEmpty());
        assertThat(run.result().findings())
                .allMatch(finding -> finding.reasons().contains("Listed in feed.json: indicates Imp"));
    }

    @Test
    void readsMispEventsInEachWrapping() {
        String event = """
                {"info":"A campaign","Attribute":[{"type":"ip-dst|port","value":"198.51.100.7|443","to_ids":true},
                {"type":"ip-src","value":"203.0.113.130","to_ids":"0"},{"type":"url","value":"http://files.example/a?b=1,2","deleted":true}],
                "Object":[{"Attribute":[{"type":"filename|md5","value":"a|b.exe|%s"},{"type":"domain|ip","value":"evil.example|192.0.2.1"}]}]}
                """.formatted(MD5);
        for (String wrapping : List.of("%s", "{\"Event\":%s}", "{\"response\":[{\"Event\":%s}]}", "[%s]")) {
            assertThat(hits(wrapping.replace("%s", event))).containsExactly(1L, 3L, 4L);
        }
    }

    @Test
    void aBrokenFeedIsNamedAndSpoilsNoOther() {
        ModuleRun run = EVENTS.intel(
                DetectionLab.file("cut.json", "{\"Attribute\":[\n{\"type\":\"ip-dst\",\"value\":\"198.51.100.7\"},"),
                DetectionLab.file("page.txt", "<html>"),
                DetectionLab.file("ok.txt", "evil.example\n198.51.100.300\n0.0.0.0/0"));
        assertThat(EVENTS.lines(run)).containsExactly(3L);
        assertThat(String.join("\n", run.result().notes()))
                .contains(
                        "cut.json:2: the JSON ends early",
                        "page.txt:1: it is XML or HTML",
                        "1 not understood (first line 2, '198.51.100.300')",
                        "1 naming every host");
    }

    @Test
    void readsThePublishedExamples() {
        ModuleRun run = EVENTS.job(
                        "intel",
                        Stream.of("stix/apt1.json", "misp/event_obj_attr_tag.json")
                                .flatMap(name ->
                                        Inputs.resources(Project.referenceData("environment/" + name)
                                                        .toString())
                                                .stream())
                                .toList(),
                        "intel.feeds=FILES",
                        "intel.show=contents")
                .run()
                .get(0);
        assertThat(run.result().findings())
                .extracting(feed -> DetectionLab.detail(feed, "kind") + " "
                        + DetectionLab.detail(feed, "about").split(";", -1)[0])
                .containsExactlyInAnyOrder("STIX 10 indicators", "MISP 1 indicator");
    }
}
