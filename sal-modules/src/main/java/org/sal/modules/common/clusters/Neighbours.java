package org.sal.modules.common.clusters;

import java.util.stream.IntStream;

/** The neighbour relation between rows of a table that agree on what is required. */
public final class Neighbours {
    private final Table table;
    private final Likeness likeness;
    private final int[][] compared;
    private final int[] leastShared;
    private final int[] valueCounts;

    public Neighbours(Table table, Likeness likeness) {
        this.table = table;
        this.likeness = likeness;
        compared = IntStream.range(0, likeness.fields().size())
                .mapToObj(table::codes)
                .toArray(int[][]::new);
        leastShared = IntStream.rangeClosed(0, 2 * compared.length)
                .map(likeness::leastShared)
                .toArray();
        valueCounts = new int[table.size()];
        for (int[] codes : compared) {
            for (int row = 0; row < codes.length; row++) {
                valueCounts[row] += codes[row] == Table.ABSENT ? 0 : 1;
            }
        }
    }

    boolean near(int row, int other) {
        return likeness.near(table.time(row), table.time(other));
    }

    /** False even for a row and itself, if it has too few values to be like any. */
    public boolean similar(int row, int other) {
        int spare = compared.length - leastShared[valueCounts[row] + valueCounts[other]];
        for (int column = 0; column < compared.length && spare >= 0; column++) {
            int[] codes = compared[column];
            spare -= codes[row] != codes[other] || codes[row] == Table.ABSENT ? 1 : 0;
        }
        return spare >= 0;
    }
}
