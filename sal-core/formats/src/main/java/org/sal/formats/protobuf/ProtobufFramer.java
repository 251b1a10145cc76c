package org.sal.formats.protobuf;

import org.sal.formats.bytes.Framer;

/** Finds messages that each follow their length. A message's number stands in for its line. */
public final class ProtobufFramer implements Framer {
    private static final int LONGEST_LENGTH = 5;
    private static final byte EVENT_TYPE_TAG = 8;

    /** Whether the input starts with a length and then an event type, which no text does. */
    public static boolean recognises(byte[] head) {
        int start = afterLength(head, 0, head.length);
        return start > 0
                && start + 1 < head.length
                && head[start] == EVENT_TYPE_TAG
                && (head[start + 1] == 1 || head[start + 1] == 2);
    }

    /** Where the message starts after its length, or -1. */
    static int afterLength(byte[] bytes, int from, int to) {
        for (int at = from; at < Math.min(to, from + LONGEST_LENGTH); at++) {
            if (bytes[at] >= 0) {
                return at + 1;
            }
        }
        return -1;
    }

    @Override
    public int endOfPiece(byte[] bytes, int from, int to, boolean atEnd) {
        int start = afterLength(bytes, from, to);
        long length = 0;
        for (int at = start - 1; at >= from; at--) {
            length = length << 7 | (bytes[at] & 0x7F);
        }
        return start < 0 || length > to - start ? NEEDS_MORE : start + (int) length;
    }

    @Override
    public int linesIn(byte[] bytes, int from, int to) {
        return 1;
    }

    /** After a length that cannot be right, nothing shows where the next message starts. */
    @Override
    public int resume(byte[] bytes, int from, int to) {
        return NEEDS_MORE;
    }

    @Override
    public boolean isText() {
        return false;
    }

    @Override
    public int yearlessDay(byte[] bytes, int from, int to) {
        return 0;
    }
}
