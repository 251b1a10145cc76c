package org.sal.modules.common.clusters;

import java.util.Arrays;
import java.util.function.BiConsumer;

/** Rows, collected by a {@link Splitter}'s buckets. */
public final class Buckets {
    private static final int[] EMPTY = {};

    private final int[][] rows = new int[Splitter.BUCKETS][];
    private final int[] sizes = new int[Splitter.BUCKETS];

    public Buckets() {
        Arrays.fill(rows, EMPTY);
    }

    public void add(int bucket, int row) {
        if (sizes[bucket] == rows[bucket].length) {
            rows[bucket] = Arrays.copyOf(rows[bucket], 2 * sizes[bucket] + 4);
        }
        rows[bucket][sizes[bucket]++] = row;
    }

    /** Gives each bucket that has rows. */
    public void forEach(BiConsumer<Integer, int[]> action) {
        for (int bucket = 0; bucket < sizes.length; bucket++) {
            if (sizes[bucket] > 0) {
                action.accept(bucket, Arrays.copyOf(rows[bucket], sizes[bucket]));
            }
        }
    }
}
