package org.sal.formats.idmef;

import java.util.Arrays;
import java.util.List;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Framer;

/**
 * Finds each Alert and Heartbeat, whatever is around it. So a file may have one root, a wrapper or, like Prelude's,
 * none; a broken message spoils only itself; and a DOCTYPE never reaches the XML parser.
 */
public final class IdmefFramer implements Framer {
    private static final List<byte[]> MESSAGES = List.of(Bytes.of("Alert"), Bytes.of("Heartbeat"));
    private static final byte[] ROOT = Bytes.of("IDMEF-Message");
    private static final byte[] COMMENT = Bytes.of("<!--");
    private static final byte[] COMMENT_END = Bytes.of("-->");
    private static final byte[] CDATA = Bytes.of("<![CDATA[");
    private static final byte[] CDATA_END = Bytes.of("]]>");
    private static final byte[] DOCTYPE = Bytes.of("<!DOCTYPE");
    private static final byte[] SUBSET_END = Bytes.of("]>");

    @Override
    public int endOfPiece(byte[] b, int from, int to, boolean atEnd) {
        if (b[from] != '<') {
            int text = Bytes.skipSpace(b, from, to);
            return text > from ? text : Bytes.indexOf(b, from, to, '<');
        }
        int tagEnd = endOfMarkup(b, from, to);
        if (tagEnd == NEEDS_MORE || !isMessageTag(b, from + 1, to) || b[tagEnd - 2] == '/') {
            return tagEnd;
        }
        int at = Bytes.indexOf(b, tagEnd, to, '<');
        while (at >= 0 && at + 1 < to) {
            // A message that lacks its end tag ends where the next begins.
            if (isMessageTag(b, at + 1, to)) {
                return at;
            }
            int end = b[at + 1] == '!' || b[at + 1] == '/' ? endOfMarkup(b, at, to) : at + 1;
            if (end == NEEDS_MORE || (b[at + 1] == '/' && isMessageTag(b, at + 2, to))) {
                return end;
            }
            at = Bytes.indexOf(b, end, to, '<');
        }
        return NEEDS_MORE;
    }

    private static int endOfMarkup(byte[] b, int from, int to) {
        if (Bytes.startsWith(b, from, to, COMMENT)) {
            return after(b, from, to, COMMENT_END);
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

    private static boolean isMessageTag(byte[] b, int nameStart, int to) {
        return hasName(b, nameStart, to, MESSAGES.get(0)) || hasName(b, nameStart, to, MESSAGES.get(1));
    }

    /** Compares a tag's name without its prefix. */
    private static boolean hasName(byte[] b, int nameStart, int to, byte[] name) {
        int start = nameStart;
        int end = nameStart;
        for (; end < to && b[end] != '>' && b[end] != '/' && b[end] != '<' && !Bytes.isSpace(b[end]); end++) {
            start = b[end] == ':' ? end + 1 : start;
        }
        return end < to
                && end - start >= name.length
                && Bytes.startsWith(b, start, end, name)
                && (end - start == name.length || Arrays.equals(name, ROOT));
    }

    /** Anything but a message is a record too, and so gets rejected, unless it is what XML puts around messages. */
    @Override
    public boolean isRecord(byte[] b, int from, int to) {
        if (b[from] != '<' || to - from < 3) {
            return true;
        }
        boolean wrapping =
                b[from + 1] == '?' || b[from + 1] == '!' || b[from + 1] == '/' || hasName(b, from + 1, to, ROOT);
        return !wrapping && (isMessageTag(b, from + 1, to) || b[to - 1] != '>' || isIdmefPart(b, from + 1, to));
    }

    /** An Analyzer outside any message shows that the message's start tag was lost. */
    private static boolean isIdmefPart(byte[] b, int nameStart, int to) {
        return hasName(b, nameStart, to, Bytes.of("Analyzer"));
    }

    @Override
    public int resume(byte[] b, int from, int to) {
        int at = Bytes.indexOf(b, from, to, '<');
        while (at >= 0 && !isMessageTag(b, at + 1, to)) {
            at = Bytes.indexOf(b, at + 1, to, '<');
        }
        return at;
    }
}
