package org.sal.storage.memory;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.sal.engine.store.BytesIn;
import org.sal.engine.store.BytesOut;

/** Numbers in blocks, each as its distance from the block's least, in as few bits as the block needs. */
final class PackedLongs {
    private static final int BLOCK = 256;
    private static final int WORDS_PER_BIT = BLOCK / Long.SIZE;

    private static final int SMALL_BITS = 30;

    private final int size;

    /** One per block, or a single one if all numbers are equal. */
    private final long[] bases;

    /** Where each block starts in the words, and where the last would end if it were full. That gives its width. */
    private final int[] starts;

    private final long[] words;

    private PackedLongs(int size, long[] bases, int[] starts, long[] words) {
        this.size = size;
        this.bases = bases;
        this.starts = starts;
        this.words = words;
    }

    static PackedLongs repeating(long number, int size) {
        return new PackedLongs(size, new long[] {number}, new int[0], new long[0]);
    }

    static PackedLongs read(BytesIn in) {
        return new PackedLongs(in.getInt(), in.getLongs(), in.getInts(), in.getLongs());
    }

    void write(BytesOut out) {
        out.putInt(size);
        out.putLongs(bases);
        out.putInts(starts);
        out.putLongs(words);
    }

    static PackedLongs of(IntStream numbers) {
        Builder builder = new Builder();
        numbers.forEach(builder::add);
        return builder.seal();
    }

    /** Packs each block as it fills, while it is still in the processor's cache. */
    static final class Builder {
        private long[] pending = new long[4];
        private int pendingSize;
        private long[] bases = new long[1];
        private int[] starts = new int[2];
        private long[] words = new long[0];
        private int blocks;
        private int usedWords;

        int size() {
            return blocks * BLOCK + pendingSize;
        }

        void add(long number) {
            if (pendingSize == pending.length) {
                makeRoom();
            }
            pending[pendingSize++] = number;
        }

        private void makeRoom() {
            if (pending.length < BLOCK) {
                pending = Arrays.copyOf(pending, 4 * pending.length);
            } else {
                packBlock();
            }
        }

        private void packBlock() {
            long[] numbers = pending;
            long min = numbers[0];
            long max = min;
            // Many blocks hold one number throughout, which the JDK finds with vector instructions.
            int change = Arrays.mismatch(numbers, 0, pendingSize - 1, numbers, 1, pendingSize);
            for (int i = change + 1; change >= 0 && i < pendingSize; i++) {
                min = Math.min(min, numbers[i]);
                max = Math.max(max, numbers[i]);
            }
            int width = Long.SIZE - Long.numberOfLeadingZeros(max - min);
            if (blocks == bases.length) {
                bases = Arrays.copyOf(bases, 2 * blocks);
                starts = Arrays.copyOf(starts, 2 * blocks + 1);
            }
            bases[blocks++] = min;
            starts[blocks] = usedWords + WORDS_PER_BIT * width;
            if (width > 0) {
                packBits(min, width);
            }
            pendingSize = 0;
        }

        private void packBits(long base, int width) {
            if (words.length < starts[blocks]) {
                words = Arrays.copyOf(words, Math.max(starts[blocks], 2 * words.length));
            }
            int at = usedWords;
            long word = 0;
            int used = 0;
            for (int i = 0; i < pendingSize; i++) {
                long distance = pending[i] - base;
                word |= distance << used;
                used += width;
                if (used >= Long.SIZE) {
                    words[at++] = word;
                    used -= Long.SIZE;
                    word = (distance >>> 1) >>> (width - used - 1);
                }
            }
            if (used > 0) {
                words[at++] = word;
            }
            usedWords = at;
        }

        /** Gives the numbers so far, and starts afresh. */
        PackedLongs seal() {
            int size = size();
            if (pendingSize > 0) {
                packBlock();
            }
            boolean constant = usedWords == 0 && Arrays.stream(bases, 0, blocks).allMatch(base -> base == bases[0]);
            PackedLongs packed = constant
                    ? repeating(bases[0], size)
                    : new PackedLongs(
                            size,
                            Arrays.copyOf(bases, blocks),
                            Arrays.copyOf(starts, blocks + 1),
                            Arrays.copyOf(words, usedWords));
            blocks = 0;
            usedWords = 0;
            return packed;
        }
    }

    private int width(int block) {
        return (starts[block + 1] - starts[block]) / WORDS_PER_BIT;
    }

    int size() {
        return size;
    }

    boolean isConstant() {
        return starts.length == 0;
    }

    long get(int index) {
        if (isConstant()) {
            return bases[0];
        }
        int block = index / BLOCK;
        return bases[block] + distance(starts[block], width(block), index % BLOCK);
    }

    private long distance(int start, int width, int position) {
        if (width == 0) {
            return 0;
        }
        int bit = position * width;
        int word = start + (bit >>> 6);
        int shift = bit & 63;
        long bits = words[word] >>> shift;
        if (shift + width > Long.SIZE) {
            bits |= words[word + 1] << (Long.SIZE - shift);
        }
        return bits & (-1L >>> (Long.SIZE - width));
    }

    long[] toArray() {
        long[] numbers = new long[size];
        if (isConstant()) {
            Arrays.fill(numbers, bases[0]);
        } else {
            for (int block = 0; block < bases.length; block++) {
                unpack(block, numbers);
            }
        }
        return numbers;
    }

    private void unpack(int block, long[] numbers) {
        int width = width(block);
        int first = block * BLOCK;
        int end = Math.min(size, first + BLOCK);
        long base = bases[block];
        int at = first;
        if (width > 0 && starts[block + 1] < words.length) {
            long mask = -1L >>> -width;
            for (int bit = starts[block] * Long.SIZE; at < end; bit += width) {
                numbers[at++] = base + (window(words, bit) & mask);
            }
        }
        for (; at < end; at++) {
            numbers[at] = base + distance(starts[block], width, at - first);
        }
    }

    /** A bound that no number reaches, if none is negative or takes more than 30 bits; else -1. */
    int smallBound() {
        long bound = 0;
        for (int block = 0; block < bases.length; block++) {
            int width = isConstant() ? 0 : width(block);
            if (bases[block] >>> SMALL_BITS != 0 || width >= SMALL_BITS) {
                return -1;
            }
            bound = Math.max(bound, bases[block] + (1L << width));
        }
        return (int) bound;
    }

    /** For numbers that have a {@link #smallBound}. */
    int[] toInts() {
        int[] numbers = new int[size];
        for (int first = 0; first < size; first += BLOCK) {
            unpack(first / BLOCK, Math.min(BLOCK, size - first), numbers, first);
        }
        return numbers;
    }

    /**
     * For 64 small numbers from a multiple of that, the table's entries just after them, eight to a word. Returns false, having
     * done nothing, where there is no fast way.
     */
    boolean lookUp(int first, byte[] table, long[] eights) {
        int block = isConstant() ? 0 : first / BLOCK;
        int width = isConstant() ? 0 : width(block);
        int base = (int) bases[block] + 1;
        if (width == 0) {
            Arrays.fill(eights, table[base] * Codes.EACH_BYTE);
            return true;
        }
        long[] packed = words;
        int bit = starts[block] * Long.SIZE + first % BLOCK * width;
        if (width > Long.SIZE / 4 || (bit >>> 6) + width >= packed.length) {
            return false;
        }
        for (int i = 0; i < Long.BYTES; i++, bit += Long.BYTES * width) {
            eights[i] = lookUpFour(window(packed, bit), width, base, table)
                    | (long) lookUpFour(window(packed, bit + 4 * width), width, base, table) << Integer.SIZE;
        }
        return true;
    }

    /** Those of the wanted among 64 numbers, from a multiple of that, that lie from least to most. */
    long within(int first, long wanted, long least, long most) {
        int block = isConstant() ? 0 : first / BLOCK;
        int width = isConstant() ? 0 : width(block);
        long base = bases[block];
        if (base > most || least > most) {
            return 0;
        }
        // Distances from the base are unsigned.
        long widest = width == 0 ? 0 : -1L >>> -width;
        long from = least <= base ? 0 : least - base;
        long to = Long.compareUnsigned(most - base, widest) < 0 ? most - base : widest;
        if (Long.compareUnsigned(from, widest) > 0) {
            return 0;
        }
        if (from == 0 && to == widest) {
            return wanted;
        }
        int bit = starts[block] * Long.SIZE + first % BLOCK * width;
        if (width >= Lanes.NARROWEST
                && width <= Lanes.WIDEST
                && Long.bitCount(wanted) > 8
                && (bit >>> 6) + width < words.length) {
            return wanted & Lanes.within(words, bit, width, from, to);
        }
        long inside = 0;
        for (long left = wanted; left != 0; left &= left - 1) {
            long distance = distance(starts[block], width, first % BLOCK + Long.numberOfTrailingZeros(left));
            inside |= Long.compareUnsigned(distance - from, to - from) <= 0 ? Long.lowestOneBit(left) : 0;
        }
        return inside;
    }

    /** Counts each of these small numbers in the entry just after it. */
    void countInto(int[] counts) {
        int[] numbers = new int[BLOCK];
        for (int first = 0; first < size; first += BLOCK) {
            int count = Math.min(BLOCK, size - first);
            unpack(first / BLOCK, count, numbers, 0);
            for (int i = 0; i < count; i++) {
                counts[numbers[i] + 1]++;
            }
        }
    }

    private static int lookUpFour(long bits, int width, int base, byte[] table) {
        int mask = (1 << width) - 1;
        long second = bits >>> width;
        long third = second >>> width;
        return table[base + ((int) bits & mask)]
                | table[base + ((int) second & mask)] << 8
                | table[base + ((int) third & mask)] << 16
                | table[base + ((int) (third >>> width) & mask)] << 24;
    }

    /** The 64 bits from any bit on, but in the last word. */
    static long window(long[] packed, int bit) {
        return packed[bit >>> 6] >>> bit | packed[(bit >>> 6) + 1] << 1 << ~bit;
    }

    private void unpack(int block, int count, int[] into, int at) {
        int width = isConstant() ? 0 : width(block);
        int base = (int) bases[isConstant() ? 0 : block];
        if (width == 0) {
            Arrays.fill(into, at, at + count, base);
            return;
        }
        int mask = (1 << width) - 1;
        int done = 0;
        // Ids and ports are narrow, so 64 bits from anywhere hold four. The last word has none after it to draw on.
        if (width <= Long.SIZE / 4) {
            long[] packed = words;
            int bit = starts[block] * Long.SIZE;
            int inFours = Math.min(count, ((packed.length - 1) * Long.SIZE - bit) / width) & ~3;
            for (; done < inFours; done += 4, bit += 4 * width) {
                long bits = window(packed, bit);
                into[at + done] = base + ((int) bits & mask);
                bits >>>= width;
                into[at + done + 1] = base + ((int) bits & mask);
                bits >>>= width;
                into[at + done + 2] = base + ((int) bits & mask);
                bits >>>= width;
                into[at + done + 3] = base + ((int) bits & mask);
            }
        }
        for (; done < count; done++) {
            into[at + done] = base + (int) distance(starts[block], width, done);
        }
    }

    long bytes() {
        return Footprint.OBJECT
                + Footprint.array(bases.length, 8)
                + Footprint.array(starts.length, 4)
                + Footprint.array(words.length, 8);
    }
}
