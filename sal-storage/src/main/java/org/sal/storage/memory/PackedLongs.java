package org.sal.storage.memory;

import java.util.Arrays;

/** Numbers in blocks, each as its distance from the block's least, in as few bits as the block needs. */
final class PackedLongs {
    private static final int BLOCK = 256;
    private static final int WORDS_PER_BIT = BLOCK / Long.SIZE;

    private final int size;

    /** One per block, or a single one if all numbers are equal. */
    private final long[] bases;

    /** Where each block starts in the words, and where the last ends. A block's length gives its width. */
    private final int[] starts;

    private final long[] words;

    /** One number, many times. */
    PackedLongs(long number, int size) {
        this.size = size;
        bases = new long[] {number};
        starts = new int[0];
        words = new long[0];
    }

    PackedLongs(long[] numbers, int size) {
        this.size = size;
        int blocks = (size + BLOCK - 1) / BLOCK;
        long[] least = new long[blocks];
        int[] offsets = new int[blocks + 1];
        boolean constant = true;
        for (int block = 0; block < blocks; block++) {
            long min = Long.MAX_VALUE;
            long max = Long.MIN_VALUE;
            for (int i = block * BLOCK, end = Math.min(size, i + BLOCK); i < end; i++) {
                if (numbers[i] < min) {
                    min = numbers[i];
                }
                if (numbers[i] > max) {
                    max = numbers[i];
                }
            }
            least[block] = min;
            offsets[block + 1] = offsets[block] + WORDS_PER_BIT * (Long.SIZE - Long.numberOfLeadingZeros(max - min));
            constant &= max == min && min == least[0];
        }
        bases = constant ? Arrays.copyOf(least, 1) : least;
        starts = constant ? new int[0] : offsets;
        // The last block may be far from full, which matters in a column of a few values.
        words = new long
                [constant ? 0 : offsets[blocks - 1] + ((size - (blocks - 1) * BLOCK) * width(blocks - 1) + 63) / 64];
        for (int block = 0; block < blocks && !constant; block++) {
            pack(numbers, block);
        }
    }

    private int width(int block) {
        return (starts[block + 1] - starts[block]) / WORDS_PER_BIT;
    }

    private void pack(long[] numbers, int block) {
        int width = width(block);
        long base = bases[block];
        int word = starts[block];
        long pending = 0;
        int used = 0;
        for (int i = block * BLOCK, end = Math.min(size, i + BLOCK); i < end && width > 0; i++) {
            long distance = numbers[i] - base;
            pending |= distance << used;
            used += width;
            if (used >= Long.SIZE) {
                words[word++] = pending;
                used -= Long.SIZE;
                pending = used == 0 ? 0 : distance >>> (width - used);
            }
        }
        if (used > 0) {
            words[word] = pending;
        }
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
            return numbers;
        }
        for (int block = 0; block < bases.length; block++) {
            int width = width(block);
            int first = block * BLOCK;
            for (int i = first, end = Math.min(size, first + BLOCK); i < end; i++) {
                numbers[i] = bases[block] + distance(starts[block], width, i - first);
            }
        }
        return numbers;
    }

    long bytes() {
        return Footprint.OBJECT
                + Footprint.array(bases.length, 8)
                + Footprint.array(starts.length, 4)
                + Footprint.array(words.length, 8);
    }
}
