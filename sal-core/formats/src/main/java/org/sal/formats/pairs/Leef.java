package org.sal.formats.pairs;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.Mapping;
import org.sal.formats.product.Severities;
import org.sal.formats.time.TimeFormat;

/** QRadar's Log Event Extended Format, 1.0 and 2.0: {@code LEEF:2.0|Vendor|Product|1.0|EventID|^|src=192.0.2.1^...}. */
public final class Leef {
    private static final byte[] MARKER = Bytes.of("LEEF:");
    private static final int LONGEST_DELIMITER = "0x005E".length();
    private static final byte[] USUAL_FORMAT = Bytes.of("MMM dd yyyy HH:mm:ss");
    private static final int MOST_FORMATS = 100;
    private static final int LONGEST_FORMAT = 100;

    /** A tab; then what rsyslog and some senders make of one; then what others use in its place. */
    private static final List<byte[]> USUAL_DELIMITERS =
            Stream.of("\t", "#011", "\\t", "|", "^").map(Bytes::of).toList();

    private final Mapper to;
    private final PairFormats pairs;
    private final Mapping mapping;
    private final Cell severity;
    private final Cell time;
    private final Cell timeFormat;
    private final Map<String, TimeFormat> formats = new HashMap<>();

    public Leef(Mapper to) {
        this.to = to;
        pairs = new PairFormats(
                to, "leef.version", "leef.vendor", "leef.product", "leef.product_version", "leef.event_id");
        severity = to.draft.given("sev");
        time = to.draft.given("devTime");
        timeFormat = to.draft.given("devTimeFormat");
        mapping = new Mapping(to)
                .move(Fields.PROD_NAME, "leef.product")
                .copy(Fields.SIGNATURE_ID, "leef.event_id")
                .move(Fields.CLASSIFICATION_TEXT, "leef.event_id")
                .move(Fields.CATEGORY, "cat")
                .move(Fields.PROTOCOL, "proto")
                .move(Fields.SOURCE_ADDRESS, "src")
                .move(Fields.SOURCE_PORT, "srcPort", "spt")
                .move(Fields.SOURCE_NAME, "shost", "srcHostName")
                .move(Fields.SOURCE_USER, "usrName", "suser")
                .move(Fields.TARGET_ADDRESS, "dst")
                .move(Fields.TARGET_PORT, "dstPort", "dpt")
                .move(Fields.TARGET_NAME, "dhost", "dstHostName")
                .move(Fields.TARGET_USER, "duser", "accountName");
    }

    public static boolean startsAt(byte[] b, int from, int end) {
        return PairFormats.afterMarker(b, from, end, MARKER) > 0;
    }

    public String parse(byte[] b, int from, int end) {
        int at = pairs.readHeader(b, PairFormats.afterMarker(b, from, end, MARKER), end, "LEEF");
        // Version 2.0 may name its delimiter next, leave that field empty, or leave it out.
        int bar = Bytes.indexOf(b, at, Math.min(end, at + LONGEST_DELIMITER + 1), '|');
        bar += bar == at && at + 1 < end && b[at + 1] == '|' ? 1 : 0;
        byte[] named = bar < 0 ? null : delimiterNamed(Bytes.text(b, at, bar));
        at = named == null ? at : bar + 1;
        byte[] delimiter = named != null && named.length > 0 ? named : usualDelimiter(b, at, end);
        if (delimiter == null || (delimiter.length == 1 && delimiter[0] == ' ')) {
            pairs.readSpaced(b, at, end);
        } else {
            readDelimited(b, at, end, delimiter);
        }
        pairs.requireOneRecord(b, from, at, end, MARKER);
        mapping.apply();
        Severities.takeOutOfTen(to, severity);
        readTime();
        pairs.finish(to.signature);
        return "LEEF";
    }

    private static byte @Nullable [] delimiterNamed(String field) {
        if (field.length() <= 1) {
            return Bytes.of(field);
        }
        if (field.equals("\\t")) {
            return new byte[0];
        }
        int digits = field.toLowerCase(Locale.ROOT).indexOf('x') + 1;
        boolean hex = (digits == 1 || (digits == 2 && field.charAt(0) == '0'))
                && field.length() > digits
                && field.length() <= digits + 4
                && field.chars().skip(digits).allMatch(HexFormat::isHexDigit);
        int character = hex ? HexFormat.fromHexDigits(field, digits, field.length()) : -1;
        // A tab may have been replaced on its way.
        return character < 0 ? null : character == '\t' ? new byte[0] : Bytes.of(Character.toString(character));
    }

    private static byte @Nullable [] usualDelimiter(byte[] b, int from, int end) {
        for (byte[] delimiter : USUAL_DELIMITERS) {
            for (int at = find(b, from, end, delimiter); at < end; at = find(b, at + 1, end, delimiter)) {
                if (endOfKey(b, at + delimiter.length, end) > 0 || at + delimiter.length == end) {
                    return delimiter;
                }
            }
        }
        return null;
    }

    private static int find(byte[] b, int from, int end, byte[] delimiter) {
        int at = delimiter[0] >= 0 ? Bytes.indexOf(b, from, end, delimiter) : from;
        while (at >= 0 && at < end && !Bytes.startsWith(b, at, end, delimiter)) {
            at++;
        }
        return at < 0 ? end : at;
    }

    /** The place of the equals sign, if a key starts here; else -1. */
    private static int endOfKey(byte[] b, int from, int end) {
        int start = from;
        while (start < end && b[start] == ' ') {
            start++;
        }
        int at = start;
        while (at < end && (PairFormats.isKeyCharacter(b[at]) || (b[at] == ' ' && b[at - 1] != ' '))) {
            at++;
        }
        return at > start && at < end && b[at] == '=' ? at : -1;
    }

    /** A delimiter that no key follows belongs to the value. */
    private void readDelimited(byte[] b, int from, int end, byte[] delimiter) {
        for (int start = from, stop; start < end; start = stop + delimiter.length) {
            stop = find(b, start, end, delimiter);
            int equals = endOfKey(b, start, stop);
            int last = stop;
            while (stop < end) {
                int next = find(b, stop + delimiter.length, end, delimiter);
                if (endOfKey(b, stop + delimiter.length, next) > 0) {
                    break;
                }
                last = next > stop + delimiter.length ? next : last;
                stop = next;
            }
            int key = Bytes.skipSpace(b, start, last);
            int value = equals < 0 ? key : Bytes.skipSpace(b, equals + 1, last);
            Cell cell = equals < 0 ? to.draft.given("message") : pairs.keys.get(b, key, Bytes.trimEnd(b, key, equals));
            cell.addNumberOrText(b, value, Bytes.trimEnd(b, value, last));
        }
    }

    private void readTime() {
        // The usual format needs no formatter, which is slow.
        if (time.isPresent()
                && timeFormat.kind() == Cell.Kind.TEXT
                && !Bytes.startsWith(timeFormat.bytes(), timeFormat.from(), timeFormat.to(), USUAL_FORMAT)
                && timeFormat.text().length() <= LONGEST_FORMAT) {
            if (formats.size() > MOST_FORMATS) {
                formats.clear();
            }
            try {
                TimeFormat format = formats.computeIfAbsent(timeFormat.text(), TimeFormat::new);
                to.time.setNumber(Cell.Kind.TIME, format.read(time.text(), to.times));
                time.clear();
            } catch (IllegalArgumentException | BadRecord unfit) {
                // Senders often state a format that they do not keep to; the time may still be plain.
            }
        }
        to.timeIfReadable(time);
    }
}
