package org.sal.modules.common.clusters;

import java.util.Arrays;
import java.util.List;
import org.sal.modules.common.UnionFind;

/**
 * Runs of rows that agree on some columns and follow each other within the gap. Each further column splits the runs, and
 * a row that is left alone drops out, so later columns cost less.
 */
final class Repeats {
    static final int NONE = -1;

    /** Takes two successive rows of a run. */
    interface Link {
        void accept(int earlier, int later);
    }

    private final Table table;
    private final Likeness likeness;
    /** Run after run, each in time order. */
    private final int[] rows;

    private final int[] ends;
    private int size;
    private int runs;

    private Repeats(Table table, Likeness likeness, int capacity) {
        this.table = table;
        this.likeness = likeness;
        rows = new int[capacity];
        ends = new int[capacity / 2];
    }

    /** The runs by time alone. */
    static Repeats within(Table table, Likeness likeness) {
        Repeats repeats = new Repeats(table, likeness, table.size());
        for (int row = 0; row < table.size(); row++) {
            repeats.add(row);
        }
        repeats.endRun();
        return repeats;
    }

    /** Absent agrees with absent. */
    Repeats narrowed(List<int[]> columns) {
        Repeats repeats = this;
        for (int[] codes : columns) {
            repeats = repeats.split(codes, true);
        }
        return repeats;
    }

    /** Absent agrees with nothing. */
    Repeats narrowedToPresent(int[] codes) {
        return split(codes, false);
    }

    /** Drops the runs that lie within one set, since splitting them can join nothing new. */
    void dropJoined(UnionFind sets) {
        int kept = 0;
        int from = 0;
        size = 0;
        for (int run = 0; run < runs; run++) {
            int to = ends[run];
            if (!isJoined(from, to, sets)) {
                System.arraycopy(rows, from, rows, size, to - from);
                size += to - from;
                ends[kept++] = size;
            }
            from = to;
        }
        runs = kept;
    }

    private boolean isJoined(int from, int to, UnionFind sets) {
        int set = sets.find(rows[from]);
        for (int place = from + 1; place < to; place++) {
            if (sets.find(rows[place]) != set) {
                return false;
            }
        }
        return true;
    }

    boolean isEmpty() {
        return runs == 0;
    }

    void forEachLink(Link link) {
        for (int run = 0; run < runs; run++) {
            for (int place = start(run) + 1; place < ends[run]; place++) {
                link.accept(rows[place - 1], rows[place]);
            }
        }
    }

    /** For each row of the table, the one before it in its run, or {@link #NONE}. */
    int[] previous() {
        int[] previous = new int[table.size()];
        Arrays.fill(previous, NONE);
        forEachLink((earlier, later) -> previous[later] = earlier);
        return previous;
    }

    private Repeats split(int[] codes, boolean withAbsent) {
        Repeats parts = new Repeats(table, likeness, size);
        int[] next = new int[size];
        for (int run = 0; run < runs; run++) {
            chain(start(run), ends[run], codes, next);
            for (int first = start(run); first < ends[run]; first++) {
                if (next[first] > 0 && (withAbsent || codes[rows[first]] != Table.ABSENT)) {
                    parts.takeChain(rows, next, first);
                }
            }
        }
        return parts;
    }

    /** Points each place of a run to the next with its code. The last keeps 0, which is no place's next. */
    private void chain(int from, int to, int[] codes, int[] next) {
        int bits = Integer.SIZE + 1 - Integer.numberOfLeadingZeros(to - from);
        int[] latestPlusOne = new int[1 << bits];
        for (int place = from; place < to; place++) {
            int code = codes[rows[place]];
            int slot = (code * 0x9E3779B1) >>> (Integer.SIZE - bits);
            while (latestPlusOne[slot] != 0 && codes[rows[latestPlusOne[slot] - 1]] != code) {
                slot = (slot + 1) & (latestPlusOne.length - 1);
            }
            if (latestPlusOne[slot] != 0) {
                next[latestPlusOne[slot] - 1] = place;
            }
            latestPlusOne[slot] = place + 1;
        }
    }

    private void takeChain(int[] rowOfPlace, int[] next, int first) {
        int place = first;
        do {
            add(rowOfPlace[place]);
            int following = next[place];
            next[place] = 0;
            place = following;
        } while (place != 0);
        endRun();
    }

    private void add(int row) {
        if (size > start(runs) && !likeness.near(table.time(rows[size - 1]), table.time(row))) {
            endRun();
        }
        rows[size++] = row;
    }

    private void endRun() {
        if (size - start(runs) > 1) {
            ends[runs++] = size;
        } else {
            size = start(runs);
        }
    }

    private int start(int run) {
        return run == 0 ? 0 : ends[run - 1];
    }
}
