package org.sal.formats.bytes;

import java.util.Arrays;

/** A few bytes that are looked for again and again. Up to 16 of them take two comparisons and no loop. */
public final class Snippet {
    private final byte[] bytes;
    private final int length;
    private final long head;
    private final long mask;
    private final long tail;

    public Snippet(byte[] source, int from, int to) {
        bytes = Arrays.copyOfRange(source, from, to);
        length = to - from;
        mask = Bytes.maskOf(length);
        head = Bytes.wordOrRest(source, from) & mask;
        tail = length > Long.BYTES ? Bytes.word(source, to - Long.BYTES) : 0;
    }

    public int length() {
        return length;
    }

    public boolean startsAt(byte[] source, int from, int to) {
        if ((Bytes.wordOrRest(source, from) & mask) != head || to - from < length) {
            return false;
        }
        if (length <= 2 * Long.BYTES) {
            return length <= Long.BYTES || Bytes.word(source, from + length - Long.BYTES) == tail;
        }
        return Bytes.same(source, from + Long.BYTES, bytes, Long.BYTES, length - Long.BYTES);
    }
}
