package org.sal.modules.common.clusters;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.sal.modules.common.UnionFind;

/**
 * The connected components of the neighbour graph, for a table in time order.
 *
 * <p>Two events that agree on at least m of d fields share a key under some choice of m fields, so one grouping pass per
 * choice finds every component in O(n * C(d, m)) without comparing pairs. For Jaccard's similarity, and where there are
 * more choices than rows, each distinct event is compared with those within the gap instead.
 */
public final class Components {
    private final Table table;

    private final Neighbours neighbours;

    private final UnionFind sets;

    public Components(Table table, Likeness likeness) {
        this.table = table;

        neighbours = new Neighbours(table, likeness);
        List<int[]> required = likeness.require().stream()
                .map(field -> table.codes(likeness.columns().indexOf(field)))
                .toList();
        sets = new UnionFind(table.size());
        Repeats sameRequired = Repeats.within(table, likeness).narrowed(required);
        // A required field that every row has agrees anyway, and need not be chosen.
        List<int[]> open = IntStream.range(0, likeness.fields().size())
                .filter(column ->
                        !likeness.require().contains(likeness.fields().get(column)) || hasAbsent(table.codes(column)))
                .mapToObj(table::codes)
                .toList();
        int toChoose = Math.max(0, likeness.leastShared(0) - (likeness.fields().size() - open.size()));
        if (likeness.similarity() == Likeness.Similarity.EQUAL && choices(open.size(), toChoose) <= table.size()) {
            joinByChoices(sameRequired, open, toChoose);
        } else {
            joinByPairs(sameRequired);
        }
    }

    public Neighbours neighbours() {
        return neighbours;
    }

    /** Each component's rows in time order, single ones included. */
    public List<int[]> rows() {
        int[] left = new int[table.size()];
        for (int row = 0; row < left.length; row++) {
            left[sets.find(row)]++;
        }
        List<int[]> components = new ArrayList<>();
        int[][] ofRoot = new int[left.length][];
        for (int row = 0; row < left.length; row++) {
            int root = sets.find(row);
            if (root == row) {
                ofRoot[root] = new int[left[root]];
                components.add(ofRoot[root]);
            }
            ofRoot[root][ofRoot[root].length - left[root]--] = row;
        }
        return components;
    }

    private static boolean hasAbsent(int[] codes) {
        for (int code : codes) {
            if (code == Table.ABSENT) {
                return true;
            }
        }
        return false;
    }

    private static double choices(int of, int chosen) {
        double choices = 1;
        for (int i = 0; i < chosen; i++) {
            choices = choices * (of - i) / (i + 1);
        }
        return choices;
    }

    private void joinByChoices(Repeats repeats, List<int[]> open, int toChoose) {
        if (toChoose == 0) {
            repeats.forEachLink(sets::union);
            return;
        }
        for (int next = 0; next + toChoose <= open.size() && !repeats.isEmpty(); next++) {
            joinByChoices(repeats.narrowedToPresent(open.get(next)), open.subList(next + 1, open.size()), toChoose - 1);
            repeats.dropJoined(sets);
        }
    }

    /** A run of equal events is compared once, when it starts, with the runs that are still within the gap. */
    private void joinByPairs(Repeats repeats) {
        int[] equal = repeats.narrowed(
                        IntStream.range(0, table.width()).mapToObj(table::codes).toList())
                .previous();
        int[] sameRequired = repeats.previous();
        int[] runOf = new int[table.size()];
        int[] endOfRun = new int[table.size()];
        int[] olderRun = new int[table.size()];
        int[] newestRun = new int[table.size()];
        for (int row = 0; row < runOf.length; row++) {
            newestRun[row] = sameRequired[row] == Repeats.NONE ? Repeats.NONE : newestRun[sameRequired[row]];
            if (!neighbours.similar(row, row)) {
                continue;
            }
            if (equal[row] != Repeats.NONE) {
                runOf[row] = runOf[equal[row]];
                sets.union(runOf[row], row);
            } else {
                runOf[row] = row;
                olderRun[row] = newestRun[row];
                newestRun[row] = row;
                joinOlderRuns(row, olderRun, endOfRun);
            }
            endOfRun[runOf[row]] = row;
        }
    }

    private void joinOlderRuns(int row, int[] olderRun, int[] endOfRun) {
        int kept = row;
        for (int run = olderRun[row]; run != Repeats.NONE; run = olderRun[run]) {
            if (!neighbours.near(endOfRun[run], row)) {
                olderRun[kept] = olderRun[run];
                continue;
            }
            kept = run;
            if (neighbours.similar(run, row)) {
                sets.union(run, row);
            }
        }
    }
}
