package org.sal.formats.bytes;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A few bytes that are looked for again and again. Up to 16 of them take two comparisons and no loop. */
public final class Snippet {
    /** From here on, the JDK's vector instructions repay their start. */
    private static final int LONG = 48;

    private final byte[] bytes;
    private final int length;
    private final long head;
    private final long mask;
    private final long tail;

    public Snippet(byte[] source, int from, int to) {
        bytes = Arrays.copyOfRange(source, from, to);
        length = to - from;
        mask = length == 0 ? 0 : Bytes.maskOf(length);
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
        return length > LONG
                ? Arrays.equals(source, from, from + length, bytes, 0, length)
                : Bytes.same(source, from + Long.BYTES, bytes, Long.BYTES, length - Long.BYTES);
    }

    public int lengthInCommon(Snippet other) {
        int mismatch = Arrays.mismatch(bytes, other.bytes);
        return mismatch < 0 ? length : mismatch;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Snippet that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }
}
