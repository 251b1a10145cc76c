package org.sal.storage.memory;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.sal.engine.store.BytesIn;
import org.sal.engine.store.BytesOut;

/** Which rows of a segment have a field: all of them, those of a bitmap, or a listed few. */
sealed interface Presence {
    int ALL = 0;
    int BITMAP = 1;
    int FEW = 2;

    /** The rows in order, or null if every row has the field. */
    int @Nullable [] rows();

    long bytes();

    void write(BytesOut out);

    static Presence read(BytesIn in) {
        return switch (in.getByte()) {
            case ALL -> new All();
            case BITMAP -> new Bitmap(BitSet.valueOf(in.getLongs()));
            default -> new Few(PackedLongs.read(in));
        };
    }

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
        public void write(BytesOut out) {
            out.putByte(ALL);
        }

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
        public void write(BytesOut out) {
            out.putByte(BITMAP);
            out.putLongs(bits.toLongArray());
        }

        @Override
        public int[] rows() {
            int[] rows = new int[bits.cardinality()];
            long[] words = bits.toLongArray();
            for (int word = 0, next = 0; word < words.length; word++) {
                for (long left = words[word]; left != 0; left &= left - 1) {
                    rows[next++] = word * Long.SIZE + Long.numberOfTrailingZeros(left);
                }
            }
            return rows;
        }

        @Override
        public long bytes() {
            return 2L * Footprint.OBJECT + Footprint.array(bits.size() / Long.SIZE, 8);
        }
    }

    record Few(PackedLongs packed) implements Presence {
        @Override
        public void write(BytesOut out) {
            out.putByte(FEW);
            packed.write(out);
        }

        @Override
        public int[] rows() {
            return packed.toInts();
        }

        @Override
        public long bytes() {
            return Footprint.OBJECT + packed.bytes();
        }
    }
}
