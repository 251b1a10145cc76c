package org.sal.formats.event;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sal.formats.bytes.Bytes;

/** Finds the cell for a name that lies in the input, mostly without making a string of it. */
public final class CellsByBytes {
    private final Function<String, Cell> find;
    private final byte[] @Nullable [] names;
    private final Cell[] cells;
    private final int shift;

    /** It remembers up to {@code 1 << bits} names. */
    public CellsByBytes(int bits, Function<String, Cell> find) {
        this.find = find;
        names = new byte[1 << bits][];
        cells = new Cell[1 << bits];
        shift = Long.SIZE - bits;
    }

    /** The name must not be empty. */
    public Cell get(byte[] bytes, int from, int to) {
        int length = to - from;
        long head = Bytes.wordOrRest(bytes, from) & Bytes.maskOf(length);
        long tail = length > Long.BYTES ? Bytes.word(bytes, to - Long.BYTES) : 0;
        int slot = (int) (((head + length) * 0x9E3779B97F4A7C15L + tail * 0xC2B2AE3D27D4EB4FL) >>> shift);
        if (holds(slot, bytes, from, length)) {
            return cells[slot];
        }
        slot ^= names[slot] == null ? 0 : 1;
        if (!holds(slot, bytes, from, length)) {
            cells[slot] = find.apply(Bytes.text(bytes, from, to));
            names[slot] = Arrays.copyOfRange(bytes, from, to);
        }
        return cells[slot];
    }

    private boolean holds(int slot, byte[] bytes, int from, int length) {
        byte[] name = names[slot];
        return name != null && name.length == length && Bytes.same(bytes, from, name, 0, length);
    }
}
