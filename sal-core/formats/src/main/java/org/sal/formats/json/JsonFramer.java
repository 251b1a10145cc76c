package org.sal.formats.json;

import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Framer;

/** Finds the objects of a JSON array, or objects that follow each other, however they are spread over lines. */
public final class JsonFramer implements Framer {
    @Override
    public int endOfPiece(byte[] bytes, int from, int to, boolean atEnd) {
        if (isPunctuation(bytes[from])) {
            int at = from;
            while (at < to && isPunctuation(bytes[at])) {
                at++;
            }
            return at;
        }
        if (bytes[from] != '{') {
            int next = Bytes.indexOfEither(bytes, from, to, '{', '\n');
            return next < 0 ? NEEDS_MORE : next;
        }
        return endOfObject(bytes, from, to);
    }

    /** A broken object ends where JSON cannot go on, so that it does not swallow those after it. */
    private static int endOfObject(byte[] bytes, int from, int to) {
        int depth = 0;
        byte previous = ',';
        for (int at = from; at < to; at++) {
            byte b = bytes[at];
            if (b == '"') {
                at = endOfString(bytes, at + 1, to);
                if (at >= to) {
                    return NEEDS_MORE;
                }
                if (bytes[at] == '\n') {
                    return at;
                }
            } else if (b == '{') {
                if (previous != ',' && previous != ':' && previous != '[') {
                    return at;
                }
                depth++;
            } else if (b == '}' && --depth == 0) {
                return at + 1;
            }
            previous = Bytes.isSpace(b) ? previous : b;
        }
        return NEEDS_MORE;
    }

    static int endOfString(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] != '"' && bytes[at] != '\n') {
            at += bytes[at] == '\\' ? 2 : 1;
        }
        return at;
    }

    @Override
    public boolean isRecord(byte[] bytes, int from, int to) {
        return !isPunctuation(bytes[from]);
    }

    private static boolean isPunctuation(byte b) {
        return b == '[' || b == ']' || b == ',' || Bytes.isSpace(b);
    }
}
