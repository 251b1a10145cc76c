package org.sal.storage.memory;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which rows of a segment have a field: all of them, those of a bitmap, or a listed few. */
sealed interface Presence {
    /** The rows in order, or null if every row has the field. */
    int @Nullable [] rows();

    long bytes();

    static Presence of(int[] rows, int count, int rowsInSegment) {
        if (count == rowsInSegment) { return new All(); }
        if (count * 12L < rowsInSegment) { return new Few(new PackedLongs(Arrays.stream(rows, 0, count).asLongStream().toArray(), count)); }
        BitSet bits = new BitSet(rowsInSegment);
        for (int i = 0; i < count; i++) { bits.set(rows[i]); }
        return new Bitmap(bits);
    }

    record All() implements Presence {
        @Override public int @Nullable [] rows() { return null; }

        @Override public long bytes() { return Footprint.OBJECT; }
    }

    record Bitmap(BitSet bits) implements Presence {
        @Override public int[] rows() { return bits.stream().toArray(); }

        @Override public long bytes() { return 2L * Footprint.OBJECT + Footprint.array(bits.size() / Long.SIZE, 8); }
    }

    record Few(PackedLongs packed) implements Presence {
        @Override public int[] rows() { return IntStream.range(0, packed.size()).map(i -> (int) packed.get(i)).toArray(); }

        @Override public long bytes() { return Footprint.OBJECT + packed.bytes(); }
    }
}
