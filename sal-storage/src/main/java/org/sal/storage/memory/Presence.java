package org.sal.storage.memory;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which rows of a segment have a field: all of them, those of a bitmap, or a listed few. */
sealed interface Presence {
    /** The rows in order, or null if every row has the field. */
    int @Nullable [] rows();

    long bytes();

    static Presence of(BitSet rows, int rowsInSegment) {
        int count = rows.cardinality();
        if (count == rowsInSegment) {
            return new All();
        }
        boolean few = count * 12L < rowsInSegment;
        return few ? new Few(PackedLongs.of(rows.stream())) : new Bitmap(BitSet.valueOf(rows.toLongArray()));
    }

    record All() implements Presence {
        @Override
        public int @Nullable [] rows() {
            return null;
        }

        @Override
        public long bytes() {
            return Footprint.OBJECT;
        }
    }

    record Bitmap(BitSet bits) implements Presence {
        @Override
        public int[] rows() {
            return bits.stream().toArray();
        }

        @Override
        public long bytes() {
            return 2L * Footprint.OBJECT + Footprint.array(bits.size() / Long.SIZE, 8);
        }
    }

    record Few(PackedLongs packed) implements Presence {
        @Override
        public int[] rows() {
            return IntStream.range(0, packed.size())
                    .map(i -> (int) packed.get(i))
                    .toArray();
        }

        @Override
        public long bytes() {
            return Footprint.OBJECT + packed.bytes();
        }
    }
}
