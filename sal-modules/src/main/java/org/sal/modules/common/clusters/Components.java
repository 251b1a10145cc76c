package org.sal.modules.common.clusters;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Compute;
import org.sal.modules.common.UnionFind;

/**
 * The connected components of the neighbour graph, for a table in time order.
 *
 * <p>Two events that agree on at least m of d fields share a key under some choice of m fields, so one grouping pass per
 * choice finds every component in O(n * C(d, m)) without comparing pairs. For Jaccard's similarity, and where there are
 * more choices than rows, each distinct event is compared with those within the gap instead.
 */
public final class Components {
    /** A device is slower than the grouping passes, so it gets only tables whose pairs are about as few as their rows. */
    private static final int MOST_NEEDLESS_PAIRS_OF_A_ROW = 256;

    private final Table table;
    private final Neighbours neighbours;
    private final UnionFind sets;
    /** What is still to be compared. */
    private @Nullable Candidates pending;

    public Components(Table table, Likeness likeness) {
        this(table, likeness, false);
        joinPending();
    }

    private Components(Table table, Likeness likeness, boolean prefersPairs) {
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
        boolean needsPairs =
                likeness.similarity() != Likeness.Similarity.EQUAL || choices(open.size(), toChoose) > table.size();
        Candidates runs = needsPairs || prefersPairs ? Candidates.ofRuns(table, neighbours, sameRequired, sets) : null;
        if (runs != null && (needsPairs || runs.pairs() <= (long) MOST_NEEDLESS_PAIRS_OF_A_ROW * table.size())) {
            pending = runs;
        } else {
            joinByChoices(sameRequired, open, toChoose);
        }
    }

    /** Whether {@link #of} may send anything to a device. */
    public static boolean mayOffload(Likeness likeness, Compute compute) {
        return compute.mayOffload() && (likeness.similarity() == Likeness.Similarity.JACCARD || compute.offload(0));
    }

    /** The components of each table, with pairs compared on a device if the job has one for them. */
    public static List<Components> of(List<Table> tables, Likeness likeness, Compute compute) {
        if (!mayOffload(likeness, compute)) {
            return compute.each(tables, table -> new Components(table, likeness));
        }
        List<Components> all = compute.each(tables, table -> new Components(table, likeness, true));
        List<Components> open =
                all.stream().filter(components -> components.pending != null).toList();
        List<Candidates> candidates = open.stream()
                .map(components -> requireNonNull(components.pending))
                .toList();
        if (compute.offload(NeighbourKernel.nanosFor(
                candidates.stream().mapToLong(Candidates::pairs).sum(), likeness))) {
            NeighbourKernel.compare(
                    candidates,
                    likeness,
                    compute,
                    (part, row, column, words, at) ->
                            open.get(part).joinTile(candidates.get(part).rows, row, column, words, at));
            open.forEach(components -> components.pending = null);
        }
        return compute.each(all, components -> {
            components.joinPending();
            return components;
        });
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

    private void joinPending() {
        Candidates runs = pending;
        pending = null;
        for (int run = 0; runs != null && run < runs.size(); run++) {
            int row = runs.rows[run];
            for (int older = runs.oldest[run]; older < run; older++) {
                if (neighbours.near(runs.lastRows[older], row) && neighbours.similar(runs.rows[older], row)) {
                    sets.union(runs.rows[older], row);
                }
            }
        }
    }

    /** Of the columns that are known to be joined, a row needs only one, so a full tile takes few unions. */
    private void joinTile(int[] rows, int row, int column, long[] words, int at) {
        long joined = 0;
        for (int i = 0; i < Math.min(NeighbourKernel.TILE, rows.length - row); i++) {
            long word = words[at + i];
            for (long left = (word & ~joined) | Long.lowestOneBit(word & joined); left != 0; left &= left - 1) {
                sets.union(rows[row + i], rows[column + Long.numberOfTrailingZeros(left)]);
            }
            joined = (word & joined) != 0 ? joined | word : Long.bitCount(word) > Long.bitCount(joined) ? word : joined;
        }
    }
}
