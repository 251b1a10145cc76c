package org.sal.engine.report;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** ATT&amp;CK's tactics in the order of an attack, with the Snort and Suricata classes that suggest each. */
enum Stage {
    RECONNAISSANCE("attempted-recon|Attempted Information Leak|network-scan|Detection of a Network Scan"
            + "|rpc-portmap-decode|Decode of an RPC Query|successful-recon-limited|Information Leak"
            + "|successful-recon-largescale|Large Scale Information Leak"),
    RESOURCE_DEVELOPMENT(""),
    INITIAL_ACCESS(
            "web-application-attack|Web Application Attack|attempted-admin|Attempted Administrator Privilege Gain"
                    + "|attempted-user|Attempted User Privilege Gain|exploit-kit|Exploit Kit Activity Detected"),
    EXECUTION("shellcode-detect|Executable code was detected|successful-user|Successful User Privilege Gain"),
    PERSISTENCE(""),
    PRIVILEGE_ESCALATION("successful-admin|Successful Administrator Privilege Gain"),
    DEFENSE_EVASION(""),
    CREDENTIAL_ACCESS("credential-theft|Successful Credential Theft Detected|default-login-attempt"
            + "|Attempt to login by a default username and password"),
    DISCOVERY(""),
    LATERAL_MOVEMENT(""),
    COLLECTION(""),
    COMMAND_AND_CONTROL("trojan-activity|A Network Trojan was detected|command-and-control"
            + "|Malware Command and Control Activity Detected|domain-c2|Domain Observed Used for C2 Detected"),
    EXFILTRATION(""),
    IMPACT("attempted-dos|Attempted Denial of Service|successful-dos|Denial of Service|denial-of-service"
            + "|Detection of a Denial of Service Attack|coin-mining|Crypto Currency Mining Activity Detected");

    private final String classes;

    Stage(String classes) {
        this.classes = "|" + classes.toLowerCase(Locale.ROOT) + "|";
    }

    /** Such as {@code Initial access}. */
    String title() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    static Optional<Stage> ofTactic(String shortName) {
        // ATT&CK 19 splits defense evasion into these two.
        return Set.of("stealth", "defense-impairment").contains(shortName)
                ? Optional.of(DEFENSE_EVASION)
                : Stream.of(values())
                        .filter(stage -> stage.name().equalsIgnoreCase(shortName.replace('-', '_')))
                        .findFirst();
    }

    static Optional<Stage> ofClass(String category) {
        String wanted = "|" + category.toLowerCase(Locale.ROOT) + "|";
        return Stream.of(values())
                .filter(stage -> stage.classes.contains(wanted))
                .findFirst();
    }
}
