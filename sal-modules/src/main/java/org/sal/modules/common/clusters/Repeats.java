package org.sal.modules.common.clusters;

import java.util.List;

/** Finds, for each row, the latest earlier one with the same codes in some columns. */
final class Repeats {
    static final int NONE = -1;

    private Repeats() {}

    static int[] previous(List<int[]> columns, int rows) {
        int[][] keys = columns.toArray(int[][]::new);
        int[] hashes = new int[rows];
        for (int[] codes : keys) {
            for (int row = 0; row < rows; row++) {
                hashes[row] = (hashes[row] + codes[row]) * 0x9E3779B1;
            }
        }
        int bits = Integer.SIZE + 1 - Integer.numberOfLeadingZeros(rows);
        int[] latestPlusOne = new int[1 << bits];
        int[] previous = new int[rows];
        for (int row = 0; row < rows; row++) {
            int slot = hashes[row] >>> (Integer.SIZE - bits);
            int latest = latestPlusOne[slot] - 1;
            while (latest != NONE && (hashes[latest] != hashes[row] || !agree(keys, row, latest))) {
                slot = (slot + 1) & (latestPlusOne.length - 1);
                latest = latestPlusOne[slot] - 1;
            }
            previous[row] = latest;
            latestPlusOne[slot] = row + 1;
        }
        return previous;
    }

    private static boolean agree(int[][] keys, int row, int other) {
        for (int[] codes : keys) {
            if (codes[row] != codes[other]) {
                return false;
            }
        }
        return true;
    }
}
