package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sal.api.SalException;
import org.sal.api.environment.Environment;
import org.sal.api.environment.Host;
import org.sal.api.environment.RuleInfo;
import org.sal.formats.environment.BuiltInEnvironment;

class EnvironmentTest {
    private static final String NETWORK = """
            entry: internet
            networks:
              internet: 198.51.100.0/24
              inside: [10.0.0.0/8, "2001:db8::/32"]
              core: 10.2.0.0/24
            hosts:
              web: {addresses: [198.51.100.10, 10.1.0.10], vulnerabilities: [cve-2021-41773]}
              db: {addresses: [10.2.0.50, "2001:DB8:0:0::50"], value: high}
            """;

    @TempDir
    Path folder;

    private static String nmap(String address, String name, String script) {
        return "<nmaprun><host><address addr='" + address + "'/><hostnames><hostname name='" + name
                + "'/></hostnames><ports><port protocol='tcp' portid='22'><state state='open'/><service name='ssh'/>"
                + script + "</port></ports></host></nmaprun>";
    }

    @Test
    void aDescriptionGivesHostsAndTheNarrowestNetwork() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(Surroundings.of(NETWORK));
        Environment known =
                (Environment) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThat(known.host("10.1.0.10"))
                .contains(new Host(
                        "web",
                        List.of("198.51.100.10", "10.1.0.10"),
                        List.of("internet", "inside"),
                        List.of("CVE-2021-41773"),
                        true,
                        Host.Worth.MEDIUM,
                        List.of()));
        assertThat(known.host("2001:db8::50").orElseThrow().worth()).isEqualTo(Host.Worth.HIGH);
        assertThat(known.host("DB")).isEqualTo(known.host("10.2.0.50"));
        assertThat(Stream.of("10.2.0.255", "10.2.1.0", "2001:db8:1::1", "8.8.8.8", "::1", "a name")
                        .map(known::networkOf))
                .containsExactly("core", "inside", "inside", "internet", "internet", "internet");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            entry: internet | entry: internt | 1:1: | Did you mean internet?
            hosts:          | host:          | 1:6: | Did you mean hosts?
            value: high     | valeu: high    | 1:8: | Did you mean value?
            value: high     | value: huge    | 1:8: | low, medium, high or critical
            10.2.0.0/24     | 10.2.0.0/33    | 1:5: | not a range
            10.2.0.0/24     | 10.0.0.0/8     | 1:5: | also the range of inside
            10.2.0.50       | 10.2.50        | 1:8: | not an address
            10.2.0.50       | 10.2.0.050     | 1:8: | not an address
            10.2.0.50       | 10.1.0.10      | 1:8: | web on line 7
            cve-2021-41773  | CVE-21-41773   | 1:7: | not a CVE id
            db: {           | web: {         | 1:8: | already on line 7
            41773]}         | 41773}         | 1:7: | not valid YAML
            """)
    void aMistakeIsNamedWithItsLine(String right, String wrong, String place, String cause) {
        assertThatThrownBy(() -> Surroundings.of(NETWORK.replace(right, wrong)))
                .isInstanceOf(SalException.class)
                .hasMessageStartingWith(place)
                .hasMessageContaining(cause);
    }

    @Test
    void hostsMayShareTheirPartsThroughAnchors() {
        Environment known = Surroundings.of("""
                hosts:
                  a: &desk {addresses: 10.0.0.1, value: low}
                  b: {<<: *desk, addresses: 10.0.0.2}
                """);
        assertThat(known.host("10.0.0.2").orElseThrow().worth()).isEqualTo(Host.Worth.LOW);
    }

    @Test
    void sourcesJoinByAddressOrNameInAnyOrder() {
        List<String> files = new ArrayList<>(List.of(
                NETWORK,
                nmap("10.1.0.10", "www.example.org", "<script output='CVE-2020-1111'/>"),
                nmap("10.2.0.50", "www.example.org", "<script output='CVE-2020-2222 State: NOT VULNERABLE'/>"),
                nmap("10.1.0.7", "wiki", ""),
                nmap("10.2.0.7", "WIKI", "")));
        Environment known = Surroundings.of(files.toArray(String[]::new));
        assertThat(known.hosts()).extracting(Host::name).containsExactly("db", "web", "wiki");
        assertThat(known.hosts()).extracting(Host::fullyKnown).containsExactly(true, true, false);
        assertThat(known.hosts())
                .extracting(Host::vulnerabilities)
                .containsExactly(List.of(), List.of("CVE-2020-1111", "CVE-2021-41773"), List.of());
        assertThat(known.host("wiki").orElseThrow().networks()).containsExactly("inside", "core");
        for (int seed = 0; seed < 20; seed++) {
            Collections.shuffle(files, new Random(seed));
            assertThat(Surroundings.of(files.toArray(String[]::new)).hosts()).isEqualTo(known.hosts());
        }
    }

    @Test
    void withoutNetworksEveryHostLiesInTheEntry() {
        Environment known = Surroundings.of(nmap("10.1.0.7", "wiki", ""));
        assertThat(known.hosts().get(0).networks()).containsExactly(known.entry());
    }

    @Test
    void anEntityIsNeverResolved() throws IOException {
        Path other = Files.writeString(folder.resolve("other"), "CVE-2020-1111");
        assertThatThrownBy(() -> Surroundings.of("<!DOCTYPE nmaprun [<!ENTITY e SYSTEM '" + other.toUri() + "'>]>\n"
                        + nmap("10.1.0.7", "wiki", "<script>&e;</script>")))
                .hasMessageStartingWith("1:2:")
                .hasMessageContaining("entity");
    }

    @Test
    void aRuleIsFoundByItsTextOrByAnIdThatOnlySnortHas() {
        Environment known =
                Surroundings.of("""
                alert tcp any any -> any 80 (msg:"Short \\"one\\""; reference:cve,2003-0352; classtype:attempted-admin; sid:5710;)
                alert http (
                    msg:"Long";
                    metadata:mitre_technique_id T1190, cve CVE_2021_44228;
                    sid:2034647;
                )
                """, "config classification: attempted-admin,Attempted Administrator Privilege Gain,1");
        RuleInfo rule = new RuleInfo("attempted-admin", List.of("CVE-2003-0352"), List.of());
        assertThat(known.rule(null, "Short \"one\"")).contains(rule);
        assertThat(known.rule("1:5710:3", "Reworded")).contains(rule);
        assertThat(known.rule("5710", "sshd: Attempt to login using a non-existent user"))
                .isEmpty();
        assertThat(known.rule("2034647", "Reworded"))
                .contains(new RuleInfo(null, List.of("CVE-2021-44228"), List.of("T1190")));
        assertThat(known.rule(null, "Attempted Administrator Privilege Gain")
                        .orElseThrow()
                        .classtype())
                .isEqualTo("attempted-admin");
    }

    @Test
    void suppliedTacticsWinOverTheBuiltInOnes() {
        assertThat(BuiltInEnvironment.INSTANCE.tacticsOf("T1059.004")).containsExactly("execution");
        assertThat(BuiltInEnvironment.INSTANCE.tacticsOf("T0000")).isEmpty();
        Environment known = Surroundings.of("id\ttactics\nT1059\timpact, Initial Access\n", """
                {"type": "bundle", "objects": [{"type": "attack-pattern", "kill_chain_phases": [{"phase_name": "stealth"}],
                  "external_references": [{"source_name": "mitre-attack", "external_id": "T1027"}]}]}""");
        assertThat(known.tacticsOf("T1059.004")).containsExactly("impact", "initial-access");
        assertThat(known.tacticsOf("T1027")).containsExactly("stealth");
        assertThat(known.tacticsOf("T1110")).containsExactly("credential-access");
    }

    @Test
    void halfAnAttackGraphAsksForTheOtherHalf() {
        assertThatThrownBy(() -> Surroundings.of("1,2,-1\n")).hasMessageContaining("VERTICES.CSV");
        assertThatThrownBy(() -> Surroundings.of("1,\"execCode(a,root)\",\"OR\",0\n"))
                .hasMessageContaining("ARCS.CSV");
    }

    @Test
    void theCommandShowsThePictureAndFailsInOneSentence() throws IOException {
        Path network = Files.writeString(folder.resolve("network"), NETWORK);
        Path notes = Files.writeString(folder.resolve("notes"), "just some words");
        Run run = Run.sal("environment", folder, "--output", "json");
        assertThat(run.json().at("/files/0/counts/networks").asInt()).isEqualTo(3);
        assertThat(run.json().at("/hosts/0/addresses/1").asText()).isEqualTo("2001:db8::50");
        assertThat(run.err()).contains("notes is skipped");
        assertThat(Run.sal("environment", network).out())
                .contains("web: 198.51.100.10, 10.1.0.10 in internet and inside");
        Run.sal("analyze", "samples/alerts", "--env", notes).assertFails(1, "notes", "not a network description");
        Run.sal("analyze", "samples/alerts", "--env", network, "--evidence", network)
                .assertFails(2, "also an input");
    }
}
