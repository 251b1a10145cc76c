package org.sal.formats.lines;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.product.Mapper;
import org.sal.formats.time.AlertTime;

/**
 * Reads the one-line alerts of Snort 2, Snort 3 and Suricata:
 *
 * <pre>03/09-14:07:58.250000 [**] [1:2003:4] text [**] [Classification: c] [Priority: 2] {TCP} a:1 -&gt; b:2</pre>
 *
 * In syslog, the time and the stars are missing.
 */
final class FastAlerts {
    private static final byte[] STARS = Bytes.of("[**]");
    private static final byte[] ARROW = Bytes.of("->");
    private static final byte[] CLASSIFICATION = Bytes.of("Classification:");
    private static final byte[] PRIORITY = Bytes.of("Priority:");
    private static final byte[] NO_CLASSIFICATION = Bytes.of("(null)");
    private static final byte[] SNORT = Bytes.of("snort");
    private static final byte[] SURICATA = Bytes.of("suricata");
    private static final List<byte[]> AFTER_TEXT_IN_SYSLOG = Stream.of("[Classification:", "[Priority:", "[AppID:", "{")
            .map(Bytes::of)
            .toList();
    private static final List<byte[]> WITH_PORTS =
            Stream.of("TCP", "UDP", "SCTP").map(Bytes::of).toList();
    private static final byte[] ICMP = Bytes.of("ICMP");

    private final Mapper to;
    private final AlertTime alertTime;
    private final Cell generator;
    private final Cell revision;
    private final Cell priority;
    private final Cell action;
    private final Cell networkInterface;
    private final Cell icmpType;
    private final Cell icmpCode;

    FastAlerts(Mapper to) {
        this.to = to;
        alertTime = new AlertTime(to.times);
        generator = to.draft.given("gid");
        revision = to.draft.given("rev");
        priority = to.draft.given("priority");
        action = to.draft.given("action");
        networkInterface = to.draft.given("interface");
        icmpType = to.draft.given("icmp_type");
        icmpCode = to.draft.given("icmp_code");
    }

    /** Whether the text starts with a rule's {@code [gid:sid:rev]}, after a verdict such as {@code [Drop]} or not. */
    static boolean startsWithRule(String text) {
        return Rule.START.matcher(text).lookingAt();
    }

    private static final class Rule {
        static final Pattern START = Pattern.compile("(\\[\\w+] )?\\[\\d+:\\d+:\\d+] ");
    }

    /** Reads a whole line, and returns the format's name. */
    String parseLine(byte[] b, int from, int end) {
        int afterTime = Bytes.indexOf(b, from, end, ' ');
        to.time.setNumber(Cell.Kind.TIME, alertTime.read(b, from, afterTime < 0 ? end : afterTime));
        if (afterTime < 0) {
            throw cutOff();
        }
        boolean suricata = alertTime.hadFullYear();
        parseAlert(b, afterTime, end, suricata);
        return suricata ? "Suricata fast" : "Snort fast";
    }

    /** Reads what follows the time. */
    void parseAlert(byte[] b, int from, int end, boolean suricata) {
        to.setAlert(true);
        to.product.setText(suricata ? SURICATA : SNORT);
        int at = Bytes.skipSpace(b, from, end);
        boolean stars = false;
        while (at + 1 < end && b[at] == '[' && !Bytes.isDigit(b[at + 1])) {
            int close = closing(b, at, end, ']');
            if (b[at + 1] == '*') {
                stars = true;
            } else {
                action.setText(b, at + 1, close);
            }
            at = Bytes.skipSpace(b, close + 1, end);
        }
        at = readInterface(b, readRule(b, at, end), end);
        at = readNotes(b, readText(b, at, end, stars), end);
        if (at < end && b[at] == '{') {
            int close = closing(b, at, end, '}');
            to.protocol.setText(b, at + 1, close);
            readEndpoints(b, close + 1, end, suricata);
        } else if (at < end) {
            throw new BadRecord(
                    "the alert has '" + Words.shorten(Bytes.text(b, at, end), 30) + "' where {PROTOCOL} should be");
        } else if (!to.draft.given("raw_pkt").isPresent()
                && !to.draft.given("pcap_file_packet").isPresent()
                && Mapper.whole(generator) == 1) {
            // Only decoders and inspectors raise alerts without a packet's addresses.
            throw cutOff();
        }
    }

    private int readRule(byte[] b, int at, int end) {
        int gidEnd = Bytes.skipDigits(b, at + 1, end);
        int sidEnd = Bytes.skipDigits(b, gidEnd + 1, end);
        int revEnd = Bytes.skipDigits(b, sidEnd + 1, end);
        if (revEnd >= end
                || b[at] != '['
                || b[gidEnd] != ':'
                || b[sidEnd] != ':'
                || b[revEnd] != ']'
                || (Bytes.digits(b, at + 1, gidEnd) | Bytes.digits(b, sidEnd + 1, revEnd)) < 0) {
            throw new BadRecord("the alert has no [gid:sid:rev] after its time");
        }
        generator.setNumber(Cell.Kind.WHOLE, Bytes.digits(b, at + 1, gidEnd));
        to.signatureId.setText(b, gidEnd + 1, sidEnd);
        revision.setNumber(Cell.Kind.WHOLE, Bytes.digits(b, sidEnd + 1, revEnd));
        return Bytes.skipSpace(b, revEnd + 1, end);
    }

    private int readInterface(byte[] b, int at, int end) {
        int close = at < end && b[at] == '<' ? Bytes.indexOfEither(b, at, end, '>', ' ') : -1;
        if (close < 0 || b[close] != '>') {
            return at;
        }
        networkInterface.setText(b, at + 1, close);
        return Bytes.skipSpace(b, close + 1, end);
    }

    private int readText(byte[] b, int from, int end, boolean stars) {
        int stop = stars ? Bytes.indexOf(b, from, end, STARS) : -1;
        for (int i = 0; !stars && stop < 0 && i < AFTER_TEXT_IN_SYSLOG.size(); i++) {
            stop = Bytes.indexOf(b, from, end, AFTER_TEXT_IN_SYSLOG.get(i));
        }
        if (stop < 0) {
            throw cutOff();
        }
        int start = from;
        int last = Bytes.trimEnd(b, from, stop);
        if (last - start >= 2 && b[start] == '"' && b[last - 1] == '"') {
            start = Bytes.skipSpace(b, start + 1, last - 1);
            last = Bytes.trimEnd(b, start, last - 1);
        }
        to.signature.setText(b, start, last);
        return stop;
    }

    /** Reads each {@code [Name: value]} and {@code <interface>} up to the protocol. */
    private int readNotes(byte[] b, int from, int end) {
        int at = from;
        while (at < end && b[at] == '[') {
            int close = closing(b, at, end, ']');
            if (Bytes.startsWith(b, at + 1, close, CLASSIFICATION)) {
                to.category.setText(b, Bytes.skipSpace(b, at + 1 + CLASSIFICATION.length, close), close);
                if (to.category.textEquals(NO_CLASSIFICATION)) {
                    to.category.clear();
                }
            } else if (Bytes.startsWith(b, at + 1, close, PRIORITY)) {
                long number = Bytes.digits(b, Bytes.skipSpace(b, at + 1 + PRIORITY.length, close), close);
                if (number < 0) {
                    throw new BadRecord("the alert's priority is not a number");
                }
                priority.setNumber(Cell.Kind.WHOLE, number);
                to.setPriority(number);
            } else if (b[at + 1] != '*') {
                int colon = Bytes.indexOf(b, at, close, ':');
                String name = colon <= at + 1
                        ? "note"
                        : Bytes.text(b, at + 1, colon).toLowerCase(Locale.ROOT).replace(' ', '_');
                to.draft
                        .given(name)
                        .add(Value.of(
                                Bytes.text(b, Math.max(colon, at) + 1, close).strip()));
            }
            at = close + 1 < end && b[close + 1] == ':' ? close + 2 : close + 1;
            at = readInterface(b, Bytes.skipSpace(b, at, end), end);
        }
        return at;
    }

    private void readEndpoints(byte[] b, int from, int end, boolean suricata) {
        int arrow = Bytes.indexOf(b, from, end, ARROW);
        if (arrow < 0) {
            throw cutOff();
        }
        // An IPv6 address may end in what looks like a port. Snort adds ports only where the protocol has them.
        boolean hasPorts = suricata;
        for (int i = 0; i < WITH_PORTS.size() && !hasPorts; i++) {
            hasPorts = to.protocol.textEquals(WITH_PORTS.get(i));
        }
        // Suricata writes ICMP's type and code where the ports would be.
        boolean icmp = to.protocol.isPresent()
                && Bytes.indexOf(to.protocol.bytes(), to.protocol.from(), to.protocol.to(), ICMP) >= 0;
        boolean sourceHasPort =
                readEndpoint(b, from, arrow, hasPorts, to.sourceAddress, icmp ? icmpType : to.sourcePort);
        boolean targetHasPort =
                readEndpoint(b, arrow + ARROW.length, end, hasPorts, to.targetAddress, icmp ? icmpCode : to.targetPort);
        if (sourceHasPort != targetHasPort || to.sourceAddress.isPresent() != to.targetAddress.isPresent()) {
            throw cutOff();
        }
    }

    private boolean readEndpoint(byte[] b, int from, int limit, boolean hasPorts, Cell address, Cell port) {
        int start = Bytes.skipSpace(b, from, limit);
        int end = Bytes.trimEnd(b, start, limit);
        int colons = 0;
        int lastColon = -1;
        for (int at = start; at < end; at++) {
            if (b[at] == ':') {
                colons++;
                lastColon = at;
            } else if (b[at] == ' ' || b[at] == '/') {
                throw new BadRecord("'" + Words.shorten(Bytes.text(b, start, end), 50) + "' is not an address");
            }
        }
        boolean withPort = colons == 1 || (colons > 1 && hasPorts);
        int addressEnd = withPort ? lastColon : end;
        boolean bracketed = addressEnd - start > 2 && b[start] == '[' && b[addressEnd - 1] == ']';
        address.setText(b, bracketed ? start + 1 : start, bracketed ? addressEnd - 1 : addressEnd);
        if (colons > 1) {
            to.shortenIpv6(address);
        }
        if (withPort) {
            long number = Bytes.digits(b, lastColon + 1, end);
            if (number < 0 || number > 65_535) {
                throw new BadRecord("'" + Words.shorten(Bytes.text(b, start, end), 50) + "' does not end in a port");
            }
            port.setNumber(Cell.Kind.WHOLE, number);
        }
        return withPort;
    }

    private static int closing(byte[] b, int from, int end, char bracket) {
        int close = Bytes.indexOf(b, from, end, bracket);
        if (close < 0) {
            throw cutOff();
        }
        return close;
    }

    private static BadRecord cutOff() {
        return new BadRecord("the alert ends before its addresses do; it looks cut off");
    }
}
