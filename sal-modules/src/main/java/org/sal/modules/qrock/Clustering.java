package org.sal.modules.qrock;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.sal.api.Batch;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.api.Key;
import org.sal.api.MapReduce;
import org.sal.api.Times;
import org.sal.modules.common.clusters.Buckets;
import org.sal.modules.common.clusters.Components;
import org.sal.modules.common.clusters.Likeness;
import org.sal.modules.common.clusters.Selector;
import org.sal.modules.common.clusters.Splitter;
import org.sal.modules.common.clusters.Table;

/**
 * Finds the components within each {@link Part}. An event in the first gap of a slice is also lent to the slice before,
 * so every pair of neighbours meets in some part.
 */
record Clustering(Likeness likeness) implements MapReduce<Batch, Part, List<Table>, Piece> {
    private static final int GAPS_PER_SLICE = 64;
    private static final int FEW_AT_A_BORDER = 16;

    private boolean isSliced() {
        return likeness.gap() != Times.UNLIMITED;
    }

    private long sliceLength() {
        return Math.max(Times.HOUR, Math.min(likeness.gap(), Long.MAX_VALUE / GAPS_PER_SLICE) * GAPS_PER_SLICE);
    }

    private long sliceOf(long time) {
        return !isSliced() ? 0 : time == Times.NONE ? Part.TIMELESS : Math.floorDiv(time, sliceLength());
    }

    @Override
    public void map(Batch batch, BiConsumer<Part, List<Table>> emit) {
        Splitter splitter = new Splitter(batch, likeness);
        Map<Long, Buckets> slices = new HashMap<>();
        long length = sliceLength();
        long slice = 0;
        Buckets buckets = null;
        for (int row = 0; row < batch.size(); row++) {
            long time = splitter.time(row);
            // Times are nearly sorted, so most rows need neither a division nor a look-up.
            if (buckets == null || slice == Part.TIMELESS || time < slice * length || time - slice * length >= length) {
                slice = sliceOf(time);
                buckets = slices.computeIfAbsent(slice, unseen -> new Buckets());
            }
            buckets.add(splitter.bucket(row), row);
            if (isLent(time, slice)) {
                slices.computeIfAbsent(slice - 1, unseen -> new Buckets()).add(splitter.bucket(row), row);
            }
        }
        slices.forEach((number, rowsOfSlice) -> rowsOfSlice.forEach((bucket, rows) ->
                emit.accept(new Part(number, bucket), new ArrayList<>(List.of(splitter.table(rows))))));
    }

    private boolean isLent(long time, long slice) {
        return isSliced() && time != Times.NONE && time - slice * sliceLength() < likeness.gap();
    }

    @Override
    public List<Table> combine(List<Table> first, List<Table> second) {
        first.addAll(second);
        return first;
    }

    @Override
    public void reduce(Part part, List<Table> tables, Consumer<Piece> emit) {
        if (part.slice() == Part.TIMELESS) {
            emit.accept(new Piece(
                    List.of(), List.of(), tables.stream().mapToLong(Table::size).sum()));
            return;
        }
        Table joined = Table.joined(tables);
        Table table = joined.select(joined.timeOrder());
        cut(part, table, new Components(table, likeness), emit);
    }

    /** Gives the part's own share of each component. */
    void cut(Part part, Table table, Components components, Consumer<Piece> emit) {
        Selector selector = new Selector(table, likeness);
        BitSet spokesmen = spokesmen(part, table);
        for (int[] rows : components.rows()) {
            int own = rows.length;
            while (own > 0 && sliceOf(table.time(rows[own - 1])) != part.slice()) {
                own--;
            }
            if (own == 0 || !components.neighbours().similar(rows[0], rows[0])) {
                continue;
            }
            List<Key> border = new ArrayList<>();
            for (int row : rows) {
                if (spokesmen.get(row)) {
                    border.add(table.identity(row));
                }
            }
            if (own > 1 || !border.isEmpty()) {
                emit.accept(new Piece(selector.aggregates(Arrays.copyOf(rows, own)), border, 0));
            }
        }
    }

    /**
     * The events by which slices are stitched: of those that two slices share, the first of each of their own components.
     * Both slices find the same ones, and a scan that crosses the border gives one, not thousands.
     */
    private BitSet spokesmen(Part part, Table table) {
        BitSet spokesmen = new BitSet();
        int lent = 0;
        while (lent < table.size() && isLent(table.time(lent), part.slice())) {
            lent++;
        }
        int borrowed = table.size();
        while (borrowed > lent && sliceOf(table.time(borrowed - 1)) != part.slice()) {
            borrowed--;
        }
        markSpokesmen(table, 0, lent, spokesmen);
        markSpokesmen(table, borrowed, table.size(), spokesmen);
        return spokesmen;
    }

    private void markSpokesmen(Table table, int from, int to, BitSet spokesmen) {
        if (to - from <= FEW_AT_A_BORDER) {
            spokesmen.set(from, to);
            return;
        }
        Table shared = table.select(IntStream.range(from, to).toArray());
        for (int[] rows : new Components(shared, likeness).rows()) {
            int first = rows[0];
            for (int i = 1; i < rows.length && shared.time(rows[i]) == shared.time(rows[0]); i++) {
                first = shared.identity(rows[i]).compareTo(shared.identity(first)) < 0 ? rows[i] : first;
            }
            spokesmen.set(from + first);
        }
    }

    @Override
    public Codec<Part> keyCodec() {
        return Part.CODEC;
    }

    @Override
    public Codec<List<Table>> valueCodec() {
        return Codecs.listOf(Table.CODEC);
    }

    @Override
    public Codec<Piece> resultCodec() {
        return Piece.CODEC;
    }
}
