package org.sal.modules.common.clusters;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.sal.modules.common.UnionFind;

/**
 * Rows of a table that are to be compared in pairs, in the order of their times. Each stands for equal events from its own
 * time to that of a last row, and is compared with the candidates from an oldest one up to itself.
 */
public final class Candidates {
    final Table table;
    final int[] rows;
    final int[] lastRows;
    final int[] oldest;

    Candidates(Table table, int[] rows, int[] lastRows, int[] oldest) {
        this.table = table;
        this.rows = rows;
        this.lastRows = lastRows;
        this.oldest = oldest;
    }

    /** Single events, each to be compared with all others. */
    public static Candidates allOf(Table table, int[] rows) {
        return new Candidates(table, rows, rows, new int[rows.length]);
    }

    /**
     * One candidate for each run of equal events, which it joins. A run ends within the gap of its start, so that no
     * candidate keeps a window open for long.
     */
    static Candidates ofRuns(Table table, Neighbours neighbours, Repeats sameRequired, UnionFind sets) {
        int[] equal = sameRequired
                .narrowed(
                        IntStream.range(0, table.width()).mapToObj(table::codes).toList())
                .previous();
        int[] previous = sameRequired.previous();
        int[] groupOf = new int[table.size()];
        int[] startOf = new int[table.size()];
        int[] lastOf = new int[table.size()];
        LongStream.Builder groupAndStart = LongStream.builder();
        for (int row = 0; row < groupOf.length; row++) {
            groupOf[row] = previous[row] == Repeats.NONE ? row : groupOf[previous[row]];
            if (!neighbours.similar(row, row)) {
                continue;
            }
            if (equal[row] != Repeats.NONE) {
                sets.union(equal[row], row);
            }
            boolean continues = equal[row] != Repeats.NONE && neighbours.near(startOf[equal[row]], row);
            startOf[row] = continues ? startOf[equal[row]] : row;
            lastOf[startOf[row]] = row;
            if (!continues) {
                groupAndStart.add((long) groupOf[row] << Integer.SIZE | row);
            }
        }
        int[] rows = groupAndStart.build().sorted().mapToInt(both -> (int) both).toArray();
        int[] lastRows = Arrays.stream(rows).map(row -> lastOf[row]).toArray();
        int[] oldest = new int[rows.length];
        int from = 0;
        for (int run = 0; run < rows.length; run++) {
            while (groupOf[rows[from]] != groupOf[rows[run]] || !neighbours.near(lastRows[from], rows[run])) {
                from++;
            }
            oldest[run] = from;
        }
        return new Candidates(table, rows, lastRows, oldest);
    }

    public int size() {
        return rows.length;
    }

    long pairs() {
        long pairs = 0;
        for (int candidate = 0; candidate < oldest.length; candidate++) {
            pairs += candidate - oldest[candidate];
        }
        return pairs;
    }
}
