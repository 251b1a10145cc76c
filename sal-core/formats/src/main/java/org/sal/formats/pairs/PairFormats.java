package org.sal.formats.pairs;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.event.CellsByBytes;
import org.sal.formats.event.Escapes;
import org.sal.formats.product.Mapper;

/** What CEF and LEEF share: a header between bars, and most of their keys. */
final class PairFormats {
    private static final int TRAFFIC_LENGTH = "traffic".length();

    private final Mapper to;
    private final Cell[] header;
    private final Cell category;
    final CellsByBytes keys;

    /** The names are those of the header's fields. */
    PairFormats(Mapper to, String... names) {
        this.to = to;
        header = Stream.of(names).map(to.draft::given).toArray(Cell[]::new);
        category = to.draft.given("cat");
        keys = new CellsByBytes(10, to.draft::given);
    }

    /** Where the version starts after a marker such as {@code CEF:}, if a bar follows it; else -1. */
    static int afterMarker(byte[] b, int from, int end, byte[] marker) {
        if (!Bytes.startsWith(b, from, end, marker)) {
            return -1;
        }
        int version = Bytes.skipSpace(b, from + marker.length, end);
        int at = Bytes.skipDigits(b, version, end);
        at = at < end && b[at] == '.' ? Bytes.skipDigits(b, at + 1, end) : at;
        return at > version && at < end && b[at] == '|' ? version : -1;
    }

    /** Returns where the pairs start. Without any, the last bar may be missing. */
    int readHeader(byte[] b, int from, int end, String format) {
        int start = from;
        for (int field = 0; field < header.length; field++) {
            int bar = start;
            while (bar < end && b[bar] != '|') {
                bar += b[bar] == '\\' ? 2 : 1;
            }
            if (bar >= end && (field < header.length - 1 || start == end || Bytes.indexOf(b, start, end, '=') >= 0)) {
                throw new BadRecord("the " + format + " header ends after " + field + " of its " + header.length
                        + " fields; it looks cut off");
            }
            bar = Math.min(bar, end);
            int first = Bytes.skipSpace(b, start, bar);
            Escapes.add(header[field], b, first, Bytes.trimEnd(b, first, bar), Escapes.HEADER);
            start = Math.min(bar + 1, end);
        }
        return start;
    }

    /**
     * Pairs between spaces. A value may hold spaces and, whatever the specification says, equals signs, so it runs up to the
     * next word that is a key.
     */
    void readSpaced(byte[] b, int from, int end) {
        int key = Bytes.skipSpace(b, from, end);
        Cell cell = null;
        int value = key;
        for (int equals = Bytes.indexOf(b, key, end, '=');
                equals >= 0;
                equals = Bytes.indexOf(b, equals + 1, end, '=')) {
            key = equals;
            while (key > value && isKeyCharacter(b[key - 1])) {
                key--;
            }
            boolean first = cell == null && key == value;
            boolean padding = equals + 1 < end && b[equals + 1] == '=';
            if (key < equals && (first || (b[key - 1] == ' ' && !padding && !Bytes.isDigit(b[key])))) {
                addValue(cell, b, value, key);
                cell = keys.get(b, key, equals);
                value = equals + 1;
            }
        }
        addValue(cell, b, value, end);
    }

    /** Text before the first key is kept as the message. */
    private void addValue(@Nullable Cell cell, byte[] b, int from, int end) {
        int start = Bytes.skipSpace(b, from, end);
        if (start < end) {
            Escapes.add(
                    cell == null ? to.draft.given("message") : cell,
                    b,
                    start,
                    Bytes.trimEnd(b, start, end),
                    Escapes.CEF);
        }
    }

    static boolean isKeyCharacter(byte c) {
        return Character.isLetterOrDigit(c) || c == '_' || c == '.' || c == '-' || c == '[' || c == ']';
    }

    /**
     * A writer that was interrupted leaves the start of one record before a whole other. A value may quote a marker too, but
     * then no key comes twice.
     */
    void requireOneRecord(byte[] b, int from, int pairs, int end, byte[] marker) {
        boolean repeats = false;
        for (int i = 0; i < to.draft.size(); i++) {
            repeats |= to.draft.cell(i).kind() == Cell.Kind.LIST;
        }
        int limit = repeats ? end : pairs;
        for (int at = Bytes.indexOf(b, from + 1, limit, marker);
                at >= 0;
                at = Bytes.indexOf(b, at + 1, limit, marker)) {
            if (afterMarker(b, at, end, marker) > 0) {
                throw new BadRecord("another record starts inside this one; it looks cut off");
            }
        }
    }

    /** These formats do not mark alerts, but firewalls call their flow records traffic. */
    void finish(Cell givenClass) {
        to.setAlert(!isTraffic(givenClass) && !isTraffic(category) && !isTraffic(to.category));
        long protocol = Mapper.whole(to.protocol);
        if (protocol == 1 || protocol == 6 || protocol == 17) {
            to.protocol.setText(protocol == 1 ? "ICMP" : protocol == 6 ? "TCP" : "UDP");
        }
    }

    private static boolean isTraffic(Cell cell) {
        if (cell.kind() != Cell.Kind.TEXT || (cell.bytes()[cell.from()] | 0x20) != 't') {
            return false;
        }
        String text = cell.text();
        return text.regionMatches(true, 0, "traffic", 0, TRAFFIC_LENGTH)
                && (text.length() == TRAFFIC_LENGTH || text.charAt(TRAFFIC_LENGTH) == ':');
    }
}
