package org.sal.engine.generate;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.sal.api.environment.Host;

/** The rules that noise and attacks raise. Their categories are Snort's, and their ids lie in its range for local rules. */
final class Signatures {
    private static final String ADMIN = "Attempted Administrator Privilege Gain";
    private static final String BAD = "Potentially Bad Traffic";
    private static final String LEAK = "Attempted Information Leak";
    private static final String MISC = "Misc activity";
    private static final String POLICY = "Potential Corporate Privacy Violation";
    private static final String PROTOCOL = "Generic Protocol Command Decode";
    private static final String WEB = "Web Application Attack";
    private static final int FIRST_EXPLOIT = 9_100_000;
    private static final List<Integer> USUAL_PORTS = List.of(80, 443, 445, 3389, 8080);
    private static final List<String> MUCH_TRIED = List.of(
            "CVE-2021-44228", "CVE-2017-5638", "CVE-2014-6271", "CVE-2019-19781", "CVE-2022-22965", "CVE-2018-13379");

    static final List<Signature> CHATTER = List.of(
            tcp(1, "STREAM Segment outside the window", PROTOCOL, 3, 443),
            new Signature(9_000_002, "DNS Query with an unusually long name", BAD, 2, "UDP", 53, null),
            tcp(3, "POLICY Outdated TLS version offered", MISC, 3, 443),
            tcp(4, "HTTP Request without a Host header", PROTOCOL, 3, 80),
            new Signature(9_000_005, "SNMP Request with the default community", LEAK, 2, "UDP", 161, null),
            tcp(6, "POLICY Password sent in clear text", POLICY, 2, 80),
            tcp(7, "SMB Access to the IPC share", PROTOCOL, 3, 445),
            tcp(8, "INFO Software update check", "Not Suspicious Traffic", 3, 80),
            tcp(9, "TLS Self-signed certificate", MISC, 3, 8443),
            new Signature(9_000_010, "NTP Malformed request", "Unknown Traffic", 3, "UDP", 123, null));

    static final List<Signature> PROBES = List.of(
            tcp(101, "SCAN Service version probe", LEAK, 2, 80),
            tcp(102, "SCAN SYN port scan", "Detection of a Network Scan", 3, 80));

    static final List<Signature> BORDER_ATTEMPTS = List.of(
            tcp(201, "WEB SQL injection attempt", WEB, 1, 80),
            tcp(202, "SSH Repeated login attempts as root", ADMIN, 1, 22),
            tcp(203, "WEB Directory traversal attempt", WEB, 1, 443),
            tcp(204, "WEB Cross-site scripting attempt", WEB, 1, 443));

    /** Each runs from the host that was taken back to its attacker. */
    static final List<Signature> AFTER_EFFECTS = List.of(
            tcp(301, "ATTACK_RESPONSE id check returned root", BAD, 2, 0),
            tcp(302, "ATTACK_RESPONSE Command shell banner sent", "Successful Administrator Privilege Gain", 1, 0),
            tcp(303, "MALWARE Reverse shell connection", "A Network Trojan was detected", 1, 0));

    private final List<String> cves;

    Signatures(List<Host> hosts) {
        cves = Stream.concat(MUCH_TRIED.stream(), hosts.stream().flatMap(host -> host.vulnerabilities().stream()))
                .distinct()
                .sorted()
                .toList();
    }

    /** Noise and attacks word it alike, so that the text does not give an attack away. */
    Signature exploit(String cve, Host target) {
        int port = target.services().stream()
                .filter(service -> service.matches("[0-9]{1,5}/tcp.*"))
                .findFirst()
                .map(service -> Integer.parseInt(service.substring(0, service.indexOf('/'))))
                .orElse(USUAL_PORTS.get(Math.floorMod(cve.hashCode(), USUAL_PORTS.size())));
        return new Signature(
                FIRST_EXPLOIT + Collections.binarySearch(cves, cve),
                "EXPLOIT Remote code execution attempt (" + cve + ")",
                ADMIN,
                1,
                "TCP",
                port,
                cve);
    }

    /** An exploit that cannot work on its target, unless that has every CVE there is. */
    Signature futileExploit(Host target, Dice dice) {
        List<String> lacking = cves.stream()
                .filter(cve -> !target.vulnerabilities().contains(cve))
                .toList();
        return lacking.isEmpty() ? dice.pick(BORDER_ATTEMPTS) : exploit(dice.pick(lacking), target);
    }

    private static Signature tcp(int number, String text, String category, int priority, int port) {
        return new Signature(9_000_000 + number, text, category, priority, "TCP", port, null);
    }
}
