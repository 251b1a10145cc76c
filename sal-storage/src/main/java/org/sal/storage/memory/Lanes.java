package org.sal.storage.memory;

/** Compares four packed numbers with a range in one step, each in a lane with room for a carry. */
final class Lanes {
    static final int NARROWEST = 2;
    static final int WIDEST = 16;

    private static final int NARROWEST_GATHERED = 4;

    private Lanes() {}

    /** A bit for each of the 64 numbers from {@code firstBit} on. The ends fit the width, and a word follows the last number. */
    static long within(long[] packed, int firstBit, int width, long least, long most) {
        if (least == most && width >= NARROWEST_GATHERED) {
            return equalTo(packed, firstBit, width, least);
        }
        long lanes = 1 | 1L << (2 * width);
        long mask = ((1L << width) - 1) * lanes;
        long carries = lanes << width;
        // Adding these carries out of a number that is at least the one end, or above the other.
        long reachesLeast = carries - least * lanes;
        long passesMost = mask - most * lanes;
        long bits = 0;
        for (int four = 0, bit = firstBit; four < Long.SIZE; four += 4, bit += 4 * width) {
            long numbers = width == WIDEST ? packed[bit >>> 6] : PackedLongs.window(packed, bit);
            long even = numbers & mask;
            long odd = (numbers >>> width) & mask;
            long inside = ((even + reachesLeast) & ~(even + passesMost) & carries)
                    | ((odd + reachesLeast) & ~(odd + passesMost) & carries) << 1;
            bits = bits >>> 4 | (inside >>> width | inside >>> (3 * width - 2)) << 60;
        }
        return bits;
    }

    /** Equality needs no room for a carry, so all four lie side by side. */
    private static long equalTo(long[] packed, int firstBit, int width, long number) {
        long lanes = 1 | 1L << width | 1L << (2 * width) | 1L << (3 * width);
        long wanted = number * lanes;
        long tops = lanes << (width - 1);
        long rests = tops - lanes;
        // Times this, each lane's top bit lands in the word's top four.
        long gather = 1L << (61 - width) | 1L << (62 - 2 * width) | 1L << (63 - 3 * width) | 1L << (64 - 4 * width);
        long unequal = 0;
        for (int four = 0, bit = firstBit; four < Long.SIZE; four += 4, bit += 4 * width) {
            long differences = PackedLongs.window(packed, bit) ^ wanted;
            long differing = (((differences & rests) + rests) | differences) & tops;
            unequal = unequal >>> 4 | (differing * gather) >>> 60 << 60;
        }
        return ~unequal;
    }
}
