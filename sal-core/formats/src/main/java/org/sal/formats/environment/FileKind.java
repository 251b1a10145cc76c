package org.sal.formats.environment;

import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of file, in the order in which they are tried on a file's start. */
enum FileKind {
    NMAP("Nmap scan", root("nmaprun")),
    NESSUS("Nessus scan", root("NessusClientData_v2")),
    OPENVAS("OpenVAS scan", root("report|get_reports_response")),
    MULVAL("MulVAL graph", root("attack_graph")),
    VERTICES("MulVAL vertices", "\\A\\s*[0-9]+,.*,\"?(?:LEAF|AND|OR)\\b"),
    ARCS("MulVAL arcs", "\\A\\s*[0-9]+,[0-9]+,-?1(?:\\R|\\z)"),
    STIX("ATT&CK bundle", "(?s)\\A\\s*\\{.*\"(?:bundle|bundle--[^\"]*)\""),
    MISP("MISP event", "(?s)\\A\\s*\\{.*\"(?:Event|Attribute|Orgc|threat_level_id)\"\\s*:"),
    RULES("rules", "(?m)^[# \\t]{0,20}" + RuleFile.START + "[\\s\\S]{0,9999}?\\b(?:msg|sid)\\s*:"),
    RULE_MAP("rule map", "(?m)^[0-9]+ *\\|\\|"),
    CLASSIFICATIONS("classifications", "(?m)^config\\s+classification\\s*:"),
    ATTACK_TABLE("ATT&CK table", "(?i)\\A\\s*+(?=.*\\bid\\b)(?=.*\\t).*\\b(?:tactics|shortname)\\b"),
    DESCRIPTION(
            "network description", "(?m)(?:^[ \\t]{0,8}|\\A\\s*\\{\\s*)[\"']?(?:entry|networks|hosts)[\"']?[ \\t]*:");

    final String title;
    private final Pattern sign;

    FileKind(String title, String sign) {
        this.title = title;
        this.sign = Pattern.compile(sign);
    }

    private static String root(String names) {
        return "(?s)\\A(?:\\s++|<\\?.*?\\?>|<!--.*?-->|<!DOCTYPE[^\\[>]*+(?:\\[.*?]\\s*)?>)*+<(?:\\w+:)?(?:" + names
                + ")[\\s>/]";
    }

    static Optional<FileKind> of(OpenFile file) {
        // A description with every key misspelt deserves to hear of its first mistake.
        return Stream.of(values())
                .filter(kind -> kind.sign.matcher(file.head()).find())
                .findFirst()
                .or(() -> file.name().matches("(?i).*\\.ya?ml") ? Optional.of(DESCRIPTION) : Optional.empty());
    }

    void read(OpenFile file, Facts facts) throws IOException {
        switch (this) {
            case NMAP -> NmapScan.read(file, facts);
            case NESSUS -> NessusScan.read(file, facts);
            case OPENVAS -> OpenVasScan.read(file, facts);
            case MULVAL -> MulvalGraph.readXml(file, facts);
            case VERTICES -> MulvalGraph.readVertices(file, facts);
            case ARCS -> MulvalGraph.readArcs(file, facts);
            case STIX -> StixBundle.read(file, facts);
            case MISP -> file.skip("it is a MISP event, and SAL does not read indicators.");
            case RULES -> RuleFile.read(file, facts);
            case RULE_MAP -> RuleTables.readMap(file, facts);
            case CLASSIFICATIONS -> RuleTables.readClassifications(file, facts);
            case ATTACK_TABLE -> AttackTable.read(file, facts);
            case DESCRIPTION -> NetworkDescription.read(file, facts);
        }
    }
}
