package org.sal.formats.xml;

import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Framer;

/**
 * Finds each record's element, whatever is around it. So a file may have one root, a wrapper or none; a broken record
 * spoils only itself; and a DOCTYPE never reaches a parser.
 */
public final class XmlFramer implements Framer {
    public static final XmlFramer IDMEF = new XmlFramer("Alert", "Heartbeat", "Analyzer");
    public static final XmlFramer WINDOWS = new XmlFramer("Event", "Event", "System");

    static final byte[] COMMENT = Bytes.of("<!--");
    static final byte[] COMMENT_END = Bytes.of("-->");
    static final byte[] CDATA = Bytes.of("<![CDATA[");
    static final byte[] CDATA_END = Bytes.of("]]>");
    private static final byte[] DOCTYPE = Bytes.of("<!DOCTYPE");
    private static final byte[] SUBSET_END = Bytes.of("]>");
    private static final byte[] RECORD_NUMBER = Bytes.of("Record ");

    private final byte[] record;
    private final byte[] otherRecord;
    private final byte[] part;

    /** Every record has the element {@code part}, so one outside any record shows that a start tag was lost. */
    private XmlFramer(String record, String otherRecord, String part) {
        this.record = Bytes.of(record);
        this.otherRecord = Bytes.of(otherRecord);
        this.part = Bytes.of(part);
    }

    @Override
    public int endOfPiece(byte[] b, int from, int to, boolean atEnd) {
        if (b[from] != '<') {
            int text = Bytes.skipSpace(b, from, to);
            return text > from ? text : Bytes.indexOf(b, from, to, '<');
        }
        int tagEnd = endOfMarkup(b, from, to);
        if (tagEnd == NEEDS_MORE || !isRecordTag(b, from + 1, to) || b[tagEnd - 2] == '/') {
            return tagEnd;
        }
        int at = Bytes.indexOf(b, tagEnd, to, '<');
        while (at >= 0 && at + 1 < to) {
            boolean closing = b[at + 1] == '/';
            if (isRecordTag(b, closing ? at + 2 : at + 1, to)) {
                // A record that lacks its end tag ends where the next begins.
                return closing ? endOfMarkup(b, at, to) : at;
            }
            int end = b[at + 1] == '!' ? endOfMarkup(b, at, to) : at + 1;
            at = end == NEEDS_MORE ? NEEDS_MORE : Bytes.indexOf(b, end, to, '<');
        }
        return NEEDS_MORE;
    }

    static int endOfMarkup(byte[] b, int from, int to) {
        if (Bytes.startsWith(b, from, to, COMMENT)) {
            return after(b, from + COMMENT.length, to, COMMENT_END);
        }
        if (Bytes.startsWith(b, from, to, CDATA)) {
            return after(b, from, to, CDATA_END);
        }
        int close = Bytes.indexOf(b, from, to, '>');
        if (close >= 0 && Bytes.startsWith(b, from, to, DOCTYPE) && Bytes.indexOf(b, from, close, '[') >= 0) {
            return after(b, from, to, SUBSET_END);
        }
        return close < 0 ? NEEDS_MORE : close + 1;
    }

    private static int after(byte[] b, int from, int to, byte[] text) {
        int at = Bytes.indexOf(b, from, to, text);
        return at < 0 ? NEEDS_MORE : at + text.length;
    }

    private boolean isRecordTag(byte[] b, int nameStart, int to) {
        return hasName(b, nameStart, to, record, otherRecord);
    }

    /** Compares a tag's name without its prefix. */
    private static boolean hasName(byte[] b, int nameStart, int to, byte[] one, byte[] other) {
        int start = nameStart;
        int end = nameStart;
        for (; end < to && (b[end] > '>' || !XmlCursor.endsName(b[end])); end++) {
            start = b[end] == ':' ? end + 1 : start;
        }
        return end < to && (Bytes.equal(b, start, end, one) || Bytes.equal(b, start, end, other));
    }

    /** Anything else is a record too, and so gets rejected, unless it is what XML and dumping tools put around records. */
    @Override
    public boolean isRecord(byte[] b, int from, int to) {
        if (b[from] != '<' || to - from < 3) {
            return !(Bytes.startsWith(b, from, to, RECORD_NUMBER)
                    && Bytes.digits(b, from + RECORD_NUMBER.length, to) >= 0);
        }
        boolean wrapping = b[from + 1] == '?' || b[from + 1] == '!' || b[from + 1] == '/';
        return !wrapping && (isRecordTag(b, from + 1, to) || b[to - 1] != '>' || hasName(b, from + 1, to, part, part));
    }

    /** The start of the next record's element. */
    @Override
    public int resume(byte[] b, int from, int to) {
        int at = Bytes.indexOf(b, from, to, '<');
        while (at >= 0 && !isRecordTag(b, at + 1, to)) {
            at = Bytes.indexOf(b, at + 1, to, '<');
        }
        return at;
    }
}
