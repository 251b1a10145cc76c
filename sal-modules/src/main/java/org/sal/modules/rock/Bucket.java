package org.sal.modules.rock;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sal.api.Batch;
import org.sal.api.Context;
import org.sal.api.Origin;
import org.sal.api.Times;
import org.sal.modules.common.clusters.Buckets;
import org.sal.modules.common.clusters.Components;
import org.sal.modules.common.clusters.Likeness;
import org.sal.modules.common.clusters.Selector;
import org.sal.modules.common.clusters.Splitter;
import org.sal.modules.common.clusters.Table;

/** The events whose required values fall into one bucket, in time order. No component crosses buckets. */
final class Bucket {
    private final Likeness likeness;
    private final Table table;

    private final Selector selector;
    private final int[] batchOfRow;
    private final int[] rowInBatch;
    private final int[] order;
    private final List<Batch> batches;

    /** One batch's share of a bucket. */
    private static final class Share {
        final int bucket;
        final Batch batch;
        final int[] rows;
        final Table table;

        Share(int bucket, Batch batch, int[] rows, Table table) {
            this.bucket = bucket;
            this.batch = batch;
            this.rows = rows;
            this.table = table;
        }
    }

    private Bucket(List<Share> shares, Likeness likeness) {
        this.likeness = likeness;
        Table joined = Table.joined(shares.stream().map(share -> share.table).toList());
        order = joined.timeOrder();
        table = joined.select(order);

        selector = new Selector(table, likeness);
        batches = shares.stream().map(share -> share.batch).toList();
        batchOfRow = IntStream.range(0, shares.size())
                .flatMap(index -> Arrays.stream(shares.get(index).rows).map(row -> index))
                .toArray();
        rowInBatch =
                shares.stream().flatMapToInt(share -> Arrays.stream(share.rows)).toArray();
    }

    /** Every component, single events included. */
    static List<Component> components(Context context, Likeness likeness) {
        Map<Integer, List<Share>> shares =
                context.compute().each(context.events().batches(), batch -> split(batch, likeness)).stream()
                        .flatMap(List::stream)
                        .collect(Collectors.groupingBy(share -> share.bucket));
        List<Bucket> buckets =
                context.compute().each(List.copyOf(shares.values()), ofBucket -> new Bucket(ofBucket, likeness));
        List<Components> found =
                Components.of(buckets.stream().map(Bucket::table).toList(), likeness, context.compute());
        return context
                .compute()
                .each(
                        IntStream.range(0, buckets.size()).boxed().toList(),
                        index -> found.get(index).rows().stream()
                                .map(rows -> new Component(buckets.get(index), rows))
                                .toList())
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private static List<Share> split(Batch batch, Likeness likeness) {
        Splitter splitter = new Splitter(batch, likeness);
        Buckets buckets = new Buckets();
        for (int row = 0; row < batch.size(); row++) {
            if (likeness.gap() == Times.UNLIMITED || splitter.time(row) != Times.NONE) {
                buckets.add(splitter.bucket(row), row);
            }
        }
        List<Share> shares = new ArrayList<>();
        buckets.forEach((bucket, rows) -> shares.add(new Share(bucket, batch, rows, splitter.table(rows))));
        return shares;
    }

    Likeness likeness() {
        return likeness;
    }

    Table table() {
        return table;
    }

    Selector selector() {
        return selector;
    }

    Origin origin(int row) {
        return batches.get(batchOfRow[order[row]]).origin(rowInBatch[order[row]]);
    }
}
