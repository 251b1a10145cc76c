package org.sal.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sal.api.Resource;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.jobs.ModuleRun;

class SigmaTest {
    private static final DetectionLab EVENTS = new DetectionLab(
            "{'cmd':'C:\\\\Windows\\\\CMD.exe /c whoami','n':5,'who':'Ada','as':'ada','addr':'10.1.2.3','seen':'2024-03-12T23:30:00+02:00'}",
            "{'cmd':'powershell -enc dwBoAG8AYQBtAGkAIAAvAGEAbABsAA==','n':'0x10','who':'Bob','as':'bobby','addr':'2001:db8::7'}",
            "{'cmd':'dir *.txt \u2013s','n':16,'tags':['one','Two'],'addr':'110.1.2.3','New Value':'on','flag':true}",
            "{'cmd':'echo eHdob2FtaXk=\\nnext \u00C4\uD83D\uDE00x','n':5.5,'who':'','category':'own','note':'tool-s'}");

    private static String rule(String detection) {
        return "title: A rule\nid: one\ndetection: " + detection + "\n";
    }

    private static Set<Long> linesOf(DetectionLab events, String rules) {
        ModuleRun run = events.sigma(rules);
        assertThat(run.result().notes()).noneMatch(note -> note.startsWith("Not used"));
        return events.lines(run);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            who: ADA => 1
            who|cased: ADA => ``
            who: [ada, bob] => 1 2
            who: Ad => ``
            who: 'a?a' => 1
            who: '*' => 1 2
            who: '' => 3 4
            who: null => 3 4
            who|exists: true => 1 2
            who|exists: false => 3 4
            who|neq: [ada, cyd] => 2 3 4
            cmd|startswith: 'c:\\windows\\' => 1
            cmd: 'C:\\\\*\\cmd.exe*' => 1
            cmd|contains: '\\*.txt' => 3
            cmd|contains: 'c \\*' => ``
            cmd|endswith: whoami => 1
            cmd|endswith: whoam => ``
            cmd|endswith: '\u00E4?x' => 4
            cmd|contains|all: [whoami, cmd] => 1
            cmd|contains|all: [whoami, power] => ``
            cmd|contains|windash: ' -c ' => 1
            cmd|windash|endswith: ' /s' => 3
            note|windash: 'tool/s' => ``
            cmd|base64|contains: xwhoamiy => 4
            cmd|base64offset|contains: whoami => 4
            cmd|wide|base64offset|contains: 'oami /all' => 2
            cmd|utf16be|base64offset|contains: 'hoami' => 2
            cmd|utf16|base64offset|contains: 'whoami' => ``
            cmd|re: 'CMD\\.exe\\s/[a-c]' => 1
            cmd|re: 'cmd\\.exe' => ``
            cmd|re|i: 'cmd\\.exe' => 1
            cmd|re: 'txt [\\x{100}-\\x{FFFF}]s' => 3
            cmd|re|i: 'TXT [\\x{2000}-\\x{FFFF}]S' => 3
            cmd|re: '^next' => ``
            cmd|re|m: '^next' => 4
            cmd|re|s: '=.next' => 4
            who|re: '^$' => 3 4
            n: 5 => 1
            n: '5' => 1
            n: 0x10 => 2 3
            n: '0x10' => 2
            n|gt: 5 => 2 3 4
            n|gte: 16 => 2 3
            n|lt: 5.5 => 1
            n|lte: 5.5 => 1 4
            flag: true => 3
            tags: two => 3
            tags|all: [one, two] => 3
            addr|cidr: [10.0.0.0/8, '2001:db8::/32'] => 1 2
            addr|cidr: '::/0' => 2
            who|fieldref: as => 1
            who|fieldref|cased: as => ``
            as|fieldref|startswith: who => 1 2
            who|fieldref|neq: as => 2 3 4
            seen|hour: 23 => 1
            seen|week|gte: 11 => 1
            seen|month: 4 => ``
            NewValue: on => 3
            category: own => 4
            '|all': [WHOAMI, ada] => 1
            '|re': 'b+y$' => 2
            """)
    void eachModifierSelectsItsEvents(String test, String lines) {
        assertThat(linesOf(EVENTS, rule("{s: {" + test + "}, condition: s}"))).isEqualTo(DetectionLab.numbers(lines));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            s_ada or s_five and _dir => 1
            (s_ada or s_five) and not s_ada => 4
            not s_ada and not _dir => 2 4
            1 of s_* => 1 4
            all of s_* => 1
            1 of them => 1 2 4
            not 1 of *_* => 2
            words => 2 4
            [_dir, s_ada] => 1 3
            """)
    void conditionsJoinSelections(String condition, String lines) {
        assertThat(linesOf(
                        EVENTS,
                        rule(
                                "{s_ada: {who: ada}, s_five: [{n: 5}, {n: 5.5}], _dir: {cmd: dir*}, words: [bobb, 'echo*next'], condition: "
                                        + condition + "}")))
                .isEqualTo(DetectionLab.numbers(lines));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {s: {a: 1}} => 'condition' is missing
            {s: {a: 1}, condition: t} => names 't', and the selections are s
            {s: {a: 1}, condition: s and} => needs a selection's name at its end
            {s: {a: 1}, condition: (s} => needs ')'
            {s: {a: 1}, condition: s | count() > 3} => write a correlation rule
            {s: {a|contain: 1}, condition: s} => the modifier 'contain' is unknown
            {s: {a|cidr: 10.0.0.0/33}, condition: s} => is not a network
            {s: {a|gt: many}, condition: s} => 'many' is not a number
            {s: {a|re: '(?<!x)y'}, condition: s} => no look-arounds
            {s: {a|re: '((a{999}){999}){999}'}, condition: s} => which are the limits
            {s: {a|re|i: '[b-中]'}, condition: s} => cannot ignore the case of U+1C80
            {s: {a|re: '(?si)\\x{1C88}'}, condition: s} => cannot ignore the case of U+1C80
            {s: {a|re|i: '\\Q[\\E[]-中]'}, condition: s} => cannot ignore the case of U+1C80
            {s: {a|expand: '%Admins%'}, condition: s} => %Admins% has no values
            {s: {a|base64: 'x*'}, condition: s} => cannot encode a wildcard
            {s: {a: {b: 1}}, condition: s} => name a nested field with dots
            {s: {a: 1, a: 2}, condition: s} => 'a' is given twice
            {s: {a: *x}, condition: s} => put a value that starts with * in quotes
            {s: {a: @x}, condition: s} => this is not YAML
            {s: {}, condition: s} => a selection must have fields
            """)
    void aRuleThatCannotRunIsListedWithItsPlaceAndSpoilsNoOther(String detection, String why) {
        String rules = rule(detection) + "---\n"
                + rule("{s: {who: ada}, condition: s}").replace("one", "two");
        ModuleRun run = EVENTS.sigma(rules);
        assertThat(EVENTS.lines(run)).containsExactly(1L);
        assertThat(run.result().notes()).anySatisfy(note -> assertThat(note).contains("Not used: rules.yml:3", why));
        assertThat(EVENTS.sigma(rules, "sigma.show=problems").result().findings())
                .singleElement()
                .satisfies(entry ->
                        assertThat(DetectionLab.detail(entry, "problem")).contains(why));
    }

    @Test
    void aDocumentOfByteOrderMarksAloneIsEmpty() {
        assertThat(linesOf(EVENTS, "\uFEFF\uFEFF\n---\n" + rule("{s: {who: ada}, condition: s}")))
                .containsExactly(1L);
    }

    @Test
    void aliasesCannotBlowADocumentUp() {
        String bomb = "a0: &a0 [x, x, x, x]\n"
                + IntStream.range(1, 30)
                        .mapToObj(i -> "a%d: &a%d [*a%d, *a%d, *a%d]\n".formatted(i, i, i - 1, i - 1, i - 1))
                        .collect(Collectors.joining());
        assertThat(EVENTS.sigma(bomb).result().notes()).anyMatch(note -> note.contains("500,000 values"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            product: windows, category: process_creation => 1 2
            product: windows, service: security => 2
            product: windows, category: file_event => 3
            product: windows => 1 3
            category: process_creation => 1 2 4
            product: linux, category: process_creation => 4
            product: Vault => 5
            product: macos, category: process_creation => ``
            """)
    void aLogSourceSelectsEventsAndMapsFields(String source, String lines) {
        DetectionLab events = new DetectionLab(
                "{'Channel':'Microsoft-Windows-Sysmon/Operational','EventID':1,'Image':'tool'}",
                "{'Channel':'Security','EventID':4688,'NewProcessName':'tool'}",
                "{'Channel':'Microsoft-Windows-Sysmon/Operational','EventID':11,'Image':'tool'}",
                "{'prod_name':'linux','Image':'tool'}",
                "{'prod_name':'vault','Image':'tool'}",
                "{'prod_name':'other','Image':'tool'}");
        String field = source.contains("security") ? "NewProcessName" : "Image";
        assertThat(linesOf(events, "logsource: {" + source + "}\n" + rule("{s: {" + field + ": tool}, condition: s}")))
                .isEqualTo(DetectionLab.numbers(lines));
    }

    @Test
    void aRuleNamesAFlatLogsFieldsAsTheLogDoes() {
        DetectionLab events = new DetectionLab(
                "{'user':'root','src':'10.0.0.1','when':'2024-03-12T10:00:00Z'}", "{'user':'ada','src':'10.0.0.1'}");
        assertThat(linesOf(events, rule("{s: {user: root, src|cidr: 10.0.0.0/8, when|hour: 10}, condition: s}")))
                .containsExactly(1L);
    }

    @Test
    void linuxRulesRunOnSyslogByItsProgram() {
        DetectionLab events = new DetectionLab(
                "2024-03-12T10:00:00Z web sshd[7]: fatal: bad packet",
                "2024-03-12T10:00:01Z web cron[8]: fatal: bad table");
        String rule = rule("{s: ['fatal: bad'], condition: s}");
        assertThat(linesOf(events, "logsource: {product: linux, service: sshd}\n" + rule))
                .containsExactly(1L);
        assertThat(linesOf(events, "logsource: {product: linux}\n" + rule)).containsExactly(1L, 2L);
    }

    @Test
    void aUserMapsLogSourcesFieldsAndPlaceholders() {
        String rule =
                "logsource: {product: windows, category: door}\n" + rule("{s: {User|expand: '%Staff%'}, condition: s}");
        assertThat(EVENTS.sigma(rule + "---\nplaceholders: {Staff: [ada]}")
                        .result()
                        .notes())
                .anyMatch(note -> note.contains("'windows door' has; add a mapping"));
        assertThat(linesOf(EVENTS, rule + """
                ---
                placeholders: {Staff: [ada, 'bob*']}
                mappings:
                  - {logsource: {product: windows, category: door}, events: {n|gt: 5}, fields: {User: [missing, as]}}
                """)).containsExactly(2L);
    }

    @Test
    void aFilterLeavesEventsOutOfTheRulesThatItNames() {
        String rule =
                "logsource: {category: x}\n" + rule("{s: {who: '*'}, condition: s}") + "---\ntitle: Filter\nid: f\n";
        assertThat(linesOf(EVENTS, rule + "filter: {rules: [one], s: {who: ada}, condition: not s}"))
                .containsExactly(2L);
        assertThat(linesOf(
                        EVENTS, rule + "logsource: {category: x}\nfilter: {rules: any, s: {who: ada}, condition: s}"))
                .containsExactly(2L);
        assertThat(EVENTS.lines(
                        EVENTS.sigma(rule + "filter: {rules: [one], s: {who: ada}, condition: not s}", "sigma.skip=f")))
                .containsExactly(1L, 2L);
        ModuleRun elsewhere = EVENTS.sigma(
                rule + "logsource: {category: y}\nfilter: {rules: [one], s: {who: ada}, condition: not s}");
        assertThat(EVENTS.lines(elsewhere)).containsExactly(1L, 2L);
        assertThat(elsewhere.result().notes()).anyMatch(note -> note.contains("names no detection rule"));
    }

    @Test
    void settingsChooseTheRulesThatRun() {
        String rules = "level: low\n" + rule("{s: {who: ada}, condition: s}") + "---\nlevel: high\n"
                + rule("{s: {who: bob}, condition: s}").replace("one", "two");
        assertThat(EVENTS.sigma(rules).result().findings())
                .extracting(finding -> DetectionLab.detail(finding, "rule"))
                .containsExactly("two", "one");
        assertThat(EVENTS.lines(EVENTS.sigma(rules, "sigma.level=medium"))).containsExactly(2L);
        assertThat(EVENTS.lines(EVENTS.sigma(rules, "sigma.skip=two"))).containsExactly(1L);
        assertThat(EVENTS.lines(EVENTS.sigma(rules, "sigma.only=two"))).containsExactly(2L);
    }

    @Test
    void rulesOfOneFileShareAGlobalPart() {
        assertThat(
                        linesOf(
                                EVENTS,
                                "action: global\ntitle: Shared\nid: one\ndetection: {condition: s}\n---\ndetection: {s: {who: ada}}\n---\naction: repeat\ndetection: {s: {who: bob}}"))
                .containsExactly(1L, 2L);
    }

    @Test
    void rulesAreReadHoweverTheyAreSaved() throws IOException {
        String rule = "%YAML 1.2\n---\n" + rule("{s: {cmd|contains: '\u00E4'}, condition: s}");
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzip)) {
            out.write(rule.getBytes(UTF_8));
        }
        byte[] zip = zipOf(Map.of("rules/a.yml", rule, "README.md", "# Not: [a rule", ".github/ci.yml", "on: push"));
        for (byte[] saved : List.of(
                ("\uFEFF" + rule.replace("\n", "\r\n")).getBytes(UTF_8),
                rule.getBytes(Charset.forName("windows-1252")),
                rule.getBytes(Charset.forName("UTF-16")),
                rule.getBytes(Charset.forName("UTF-16LE")),
                gzip.toByteArray(),
                zip)) {
            ModuleRun run = EVENTS.sigma(List.of(new Resource("saved", saved)));
            assertThat(run.result().notes()).hasSize(1);
            assertThat(EVENTS.lines(run)).containsExactly(4L);
        }
        assertThat(EVENTS.sigma(List.of(new Resource("cut.zip", Arrays.copyOf(zip, zip.length - 40))))
                        .result()
                        .notes())
                .anyMatch(note -> note.contains("cut.zip: the archive cannot be unpacked: it is cut off"));
    }

    @Test
    void aFileOfItsOwnReplacesTheRuleOfAnArchive() throws IOException {
        ModuleRun run = EVENTS.sigma(List.of(
                new Resource("a.zip", zipOf(Map.of("r.yml", rule("{s: {who: ada}, condition: s}")))),
                DetectionLab.file("z.yml", rule("{s: {who: bob}, condition: s}"))));
        assertThat(EVENTS.lines(run)).containsExactly(2L);
        assertThat(run.result().notes())
                .anyMatch(note -> note.contains("a.zip/r.yml:1") && note.contains("z.yml:1 has the same id"));
    }

    private static byte[] zipOf(Map<String, String> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void everyRuleOfSigmaHqRunsButThoseWithPlaceholders() {
        ModuleRun run = EVENTS.sigma(
                Inputs.resources(
                        Project.referenceData("rules/sigma/sigma-rules.tar.gz").toString()),
                "sigma.show=contents");
        assertThat(run.result().findings())
                .hasSizeGreaterThan(3000)
                .filteredOn(entry -> entry.details().containsKey("problem"))
                .allSatisfy(entry ->
                        assertThat(DetectionLab.detail(entry, "problem")).contains("the placeholder"));
    }
}
