package org.sal.engine.jobs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Batch;
import org.sal.api.Grouping;
import org.sal.api.TimeOrder;
import org.sal.api.Value;
import org.sal.engine.backends.Cluster;

/**
 * Groups events that agree on some fields and lie less than a gap apart, transitively.
 *
 * <p>Each batch is grouped on ids, and each group's sorted times are cut at gaps into runs of (first, last, count). The runs of
 * all batches are then merged in one {@link Sweep} through time, so the cost is O(n log n).
 *
 * <p>A steady trickle of events chains into one aggregate of any length.
 */
final class Aggregation {
    private Aggregation() {}

    /** {@code shuffle} is that of the Hadoop job which made them, if one did. */
    record Outcome(List<Aggregate> aggregates, long withoutTime, Cluster.@Nullable Shuffle shuffle) {}

    static Outcome run(Grouping grouping, List<Batch> batches, AggregateCache cache, ThreadCompute compute) {
        Map<Value, Value> distinct = new ConcurrentHashMap<>();
        UnaryOperator<Value> shared = value -> Objects.requireNonNullElse(distinct.putIfAbsent(value, value), value);
        List<PartialAggregates> partials = compute.each(
                cache.of(batches, grouping, batch -> new PartialAggregates(batch, grouping, shared)),
                partial -> partial);
        int[] starts = new int[partials.size() + 1];
        for (int part = 0; part < partials.size(); part++) {
            starts[part + 1] = Math.addExact(starts[part], partials.get(part).size());
        }
        long[] firsts = new long[starts[partials.size()]];
        int[] parts = new int[firsts.length];
        for (int part = 0; part < partials.size(); part++) {
            PartialAggregates partial = partials.get(part);
            for (int run = 0; run < partial.size(); run++) {
                firsts[starts[part] + run] = partial.first(run);
            }
            Arrays.fill(parts, starts[part], starts[part + 1], part);
        }
        List<IntFunction<Aggregate>> readers = compute.each(partials, partial -> partial.reader(grouping.fields()));
        Sweep sweep = new Sweep(grouping.gap(), firsts.length);
        for (int run : TimeOrder.of(firsts)) {
            sweep.add(readers.get(parts[run]).apply(run - starts[parts[run]]));
        }
        return new Outcome(sweep.finish(), sweep.withoutTime(), null);
    }

    static Outcome run(Grouping grouping, List<Batch> batches, Cluster cluster, Cluster.Watch watch) {
        List<Aggregate> runs = new ArrayList<>();
        Cluster.Shuffle shuffle =
                cluster.overEvents(batches, new ClusterAggregation(grouping), watch, (key, chains) -> {
                    for (Run run : chains.get(0).inTimeOrder()) {
                        runs.add(new Aggregate(grouping.fields(), key, run.first, run.last, run.count));
                    }
                });
        Sweep sweep = new Sweep(grouping.gap(), runs.size());
        for (int run : TimeOrder.of(runs)) {
            sweep.add(runs.get(run));
        }
        return new Outcome(sweep.finish(), sweep.withoutTime(), shuffle);
    }
}
