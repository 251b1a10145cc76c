package org.sal.formats.syslog;

import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.event.CellsByBytes;
import org.sal.formats.event.Draft;
import org.sal.formats.event.Escapes;
import org.sal.formats.event.PerCell;

/** RFC 5424's {@code [id name="value"]}. Each parameter becomes {@code syslog.data.ID.NAME}. */
final class StructuredData {
    private static final String PREFIX = "syslog.data.";

    private final CellsByBytes elements;
    private final PerCell<CellsByBytes> parameters;

    StructuredData(Draft draft) {
        elements = new CellsByBytes(6, id -> draft.given(PREFIX + id));
        parameters = new PerCell<>(element -> new CellsByBytes(5, name -> draft.given(element.name() + "." + name)));
    }

    /** The end of the well-formed elements that start here. What follows belongs to the message. */
    static int endOf(byte[] b, int from, int to) {
        int end = from;
        for (int next = endOfElement(b, end, to); next > 0; next = endOfElement(b, end, to)) {
            end = next;
        }
        return end;
    }

    private static int endOfElement(byte[] b, int from, int to) {
        int at = from < to && b[from] == '[' ? endOfName(b, from + 1, to) : from + 1;
        if (at == from + 1) {
            return -1;
        }
        while (at < to && b[at] == ' ') {
            int equals = endOfName(b, at + 1, to);
            if (equals == at + 1 || equals + 1 >= to || b[equals] != '=' || b[equals + 1] != '"') {
                return -1;
            }
            at = closingQuote(b, equals + 2, to) + 1;
        }
        return at < to && b[at] == ']' ? at + 1 : -1;
    }

    /** A colon is allowed, but then it is nearly always a message such as Snort's {@code [1:2003:4]}. */
    private static int endOfName(byte[] b, int from, int to) {
        int at = from;
        while (at < to && b[at] > ' ' && b[at] != '=' && b[at] != ']' && b[at] != '"') {
            if (b[at++] == ':' && Bytes.skipDigits(b, from, to) == at - 1) {
                return from;
            }
        }
        return at;
    }

    private static int closingQuote(byte[] b, int from, int to) {
        int at = from;
        while (at < to && b[at] != '"') {
            at += b[at] == '\\' ? 2 : 1;
        }
        return at;
    }

    /** The range must be what {@link #endOf} found. */
    void read(byte[] b, int from, int to) {
        for (int at = from; at < to; at++) {
            int start = at + 1;
            at = endOfName(b, start, to);
            Cell element = elements.get(b, start, at);
            if (b[at] == ']') {
                element.setNumber(Cell.Kind.FLAG, 1);
            }
            while (b[at] == ' ') {
                int equals = endOfName(b, at + 1, to);
                int close = closingQuote(b, equals + 2, to);
                Escapes.add(parameters.of(element).get(b, at + 1, equals), b, equals + 2, close, Escapes.SYSLOG);
                at = close + 1;
            }
        }
    }
}
