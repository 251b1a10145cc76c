package org.sal.formats.syslog;

import java.util.List;
import java.util.stream.Stream;
import org.sal.api.Fields;
import org.sal.api.Severity;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.pattern.LinePattern;
import org.sal.formats.pattern.PatternMatcher;
import org.sal.formats.product.Mapper;

/** The messages of Cisco's ASA, PIX and Firepower firewalls: {@code %ASA-4-106023: Deny tcp src ...}. */
public final class CiscoAsa {
    private static final byte[] NAME = Bytes.of("cisco-asa");
    private static final List<byte[]> MARKS =
            Stream.of("%ASA-", "%FTD-", "%PIX-", "%FWSM-").map(Bytes::of).toList();
    private static final int LONGEST_ID = 32;

    private static final class Messages {
        static final String TEXT = Fields.CLASSIFICATION_TEXT;
        static final String SOURCE = party("source");
        static final String TARGET = party("target");
        static final String CONNECTION = " %{WORD:protocol} connection %{INT:connection_id} (?:for|from) ";
        static final String ICMP = " (?<protocol>ICMP(?:v6)?) connection for faddr ";
        static final String USER = "(?: ?\\([^)]*+\\))*+";

        static final List<LinePattern> ALL = List.of(
                LinePattern.of(
                        "Teardown" + CONNECTION + SOURCE + " to " + TARGET
                                + "(?: duration %{NOTSPACE:duration} bytes %{INT:bytes})?",
                        TEXT,
                        "Connection closed"),
                // The party outside comes first, also where it is the one that was called.
                LinePattern.of(
                        "Built (?<direction>outbound)" + CONNECTION + TARGET + " to " + SOURCE,
                        TEXT,
                        "Connection built"),
                LinePattern.of(
                        "Built (?<direction>inbound)" + CONNECTION + SOURCE + " to " + TARGET,
                        TEXT,
                        "Connection built"),
                LinePattern.of(
                        "Built (?<direction>outbound)" + ICMP + ends("target", "source"), TEXT, "Connection built"),
                LinePattern.of(
                        "Built (?<direction>inbound)" + ICMP + ends("source", "target"), TEXT, "Connection built"),
                LinePattern.of("Teardown" + ICMP + ends("source", "target"), TEXT, "Connection closed"),
                LinePattern.of(
                        "(?:Built|Teardown) \\w++ %{WORD:protocol} translation from " + SOURCE + " to ",
                        TEXT,
                        "Address translation"),
                LinePattern.of(
                        "Deny (?:inbound )?(?:\\(No xlate\\) )?(?:protocol )?%{WORD:protocol} src " + SOURCE + " dst "
                                + TARGET + "(?: by access-group \"%{DATA:access_list}\")?",
                        TEXT,
                        "Connection denied"),
                LinePattern.of(accessList("denied"), TEXT, "Connection denied"),
                LinePattern.of(accessList("(?:permitted|est-allowed)"), TEXT, "Connection permitted"),
                LinePattern.of(
                        "(?:Deny (?:inbound )?|Inbound |Denied )?(?<protocol>TCP|UDP|ICMP|IP)\\b.{0,60}? from " + SOURCE
                                + " to " + TARGET,
                        TEXT,
                        "Connection denied"),
                LinePattern.of(
                        "I[DP]S: ?\\d++ (?<classification_text>.{1,100}?) from " + SOURCE + " to " + TARGET,
                        Fields.EVENT_TYPE,
                        Fields.IDS),
                LinePattern.of(login("denied"), TEXT, "Login failed", "outcome", "failure"),
                LinePattern.of(login("permitted"), TEXT, "Login accepted", "outcome", "success"),
                LinePattern.of(
                        "AAA user authentication Rejected.*? user = %{DATA:target_user}(?: ?: user IP = %{IP:source_address})?$",
                        TEXT, "Login failed", "outcome", "failure"),
                LinePattern.of(
                        "User '%{DATA:source_user}'.*? executed (?:the )?'%{GREEDYDATA:command}'",
                        TEXT, "Command executed"),
                LinePattern.of("Group <%{DATA:group}> User <%{DATA:target_user}> IP <%{IP:source_address}>"),
                LinePattern.of(".{0,100}?\\b(?:from|src) " + SOURCE + " (?:to|dst) " + TARGET));

        static String party(String side) {
            return "(?:(?!\\p{XDigit}{0,4}:)(?<" + side + "_interface>[^\\s:/]++): ?)?[\\[(]?(?:%{IP:" + side
                    + "_address}|%{HOSTNAME:" + side + "_name}(?=/))\\)?(?:/(?:%{INT:" + side
                    + "_port}|[\\w-]++))?(?: ?\\([^)]*+\\))*+";
        }

        static String ends(String foreign, String local) {
            return "%{IP:" + foreign + "_address}/\\d++" + USER + " gaddr \\S++ laddr %{IP:" + local + "_address}";
        }

        static String accessList(String verdict) {
            return "access-list %{NOTSPACE:access_list} " + verdict
                    + " %{WORD:protocol} (?:for user \\S++ )?(?<source_interface>[^\\s/]++)/%{IP:source_address}\\(%{INT:source_port}\\)"
                    + USER + " -> (?<target_interface>[^\\s/]++)/%{IP:target_address}\\(%{INT:target_port}\\)";
        }

        static String login(String verdict) {
            return "Login " + verdict + " from " + SOURCE + " to " + TARGET + " for user \"%{GREEDYDATA:target_user}\"";
        }
    }

    private final Mapper to;
    private final PatternMatcher messages;
    private final Cell message;
    private final Cell level;

    public CiscoAsa(Mapper to) {
        this.to = to;
        messages = new PatternMatcher(to, Messages.ALL);
        message = to.draft.given("message");
        level = to.draft.given("level");
    }

    public static boolean startsAt(byte[] b, int from, int end) {
        for (byte[] mark : MARKS) {
            if (Bytes.startsWith(b, from, end, mark)) {
                return endOfId(b, from, end) > 0;
            }
        }
        return false;
    }

    /** The colon after {@code -LEVEL-ID}, or -1. */
    private static int endOfId(byte[] b, int from, int end) {
        int colon = Bytes.indexOf(b, from, Math.min(end, from + LONGEST_ID), ':');
        int dash = startOfId(b, from, colon) - 1;
        return dash > from + 2 && dash + 1 < colon && b[dash] == '-' && Bytes.isDigit(b[dash - 1]) ? colon : -1;
    }

    private static int startOfId(byte[] b, int from, int colon) {
        int at = colon;
        while (at > from && Bytes.isDigit(b[at - 1])) {
            at--;
        }
        return at;
    }

    public String parse(byte[] b, int from, int end) {
        int colon = endOfId(b, from, end);
        int id = startOfId(b, from, colon);
        int text = Bytes.skipSpace(b, colon + 1, end);
        if (!messages.readStart(b, text, end)) {
            to.setAlert(false);
        }
        to.product.setText(NAME);
        to.signatureId.setText(b, id, colon);
        int number = b[id - 2] - '0';
        level.setNumber(Cell.Kind.WHOLE, number);
        to.setSeverity(
                number <= 1
                        ? Severity.CRITICAL
                        : number == 2
                                ? Severity.HIGH
                                : number == 3 ? Severity.MEDIUM : number == 4 ? Severity.LOW : Severity.INFO);
        message.setText(b, text, end);
        return "Cisco ASA";
    }
}
