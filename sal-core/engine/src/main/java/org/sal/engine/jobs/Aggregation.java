package org.sal.engine.jobs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Batch;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.api.Grouping;
import org.sal.api.Key;
import org.sal.api.MapReduce;
import org.sal.api.TimeOrder;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.engine.backends.Cluster;

/**
 * Groups events that agree on some fields and lie less than a gap apart, transitively.
 *
 * <p>Each batch is grouped on ids, and each group's sorted times are cut at gaps into runs of (first, last, count).
 * Runs of one key from any two parts of the data merge into those of both, so the cost is O(n log n) within batches and
 * linear in runs across them.
 *
 * <p>A steady trickle of events chains into one aggregate of any length.
 */
record Aggregation(Grouping grouping) implements MapReduce<PartialAggregates, Key, Run, Aggregate> {
    /** {@code shuffle} is that of the Hadoop job which made them, if one did. */
    record Outcome(List<Aggregate> aggregates, long withoutTime, Cluster.@Nullable Shuffle shuffle) {}

    static Outcome run(Grouping grouping, List<Batch> batches, AggregateCache cache, ThreadCompute compute) {
        Map<Value, Value> distinct = new ConcurrentHashMap<>();
        UnaryOperator<Value> shared = value -> Objects.requireNonNullElse(distinct.putIfAbsent(value, value), value);
        List<Aggregate> aggregates = compute.mapReduce(
                cache.of(batches, grouping, batch -> new PartialAggregates(batch, grouping, shared)),
                new Aggregation(grouping));
        return outcome(grouping, aggregates, null);
    }

    static Outcome run(
            Grouping grouping, List<Batch> batches, Cluster cluster, Cluster.Watch watch, ThreadCompute compute) {
        List<Map.Entry<Key, Run>> merged = new ArrayList<>();
        Cluster.Shuffle shuffle = cluster.overEvents(
                batches,
                new ClusterAggregation(grouping),
                watch,
                (key, chains) -> merged.add(Map.entry(key, chains.get(0))));
        return outcome(grouping, compute.reduce(merged, new Aggregation(grouping)::reduce), shuffle);
    }

    private static Outcome outcome(Grouping grouping, List<Aggregate> aggregates, Cluster.@Nullable Shuffle shuffle) {
        Predicate<Aggregate> leftOut =
                aggregate -> aggregate.first() == Times.NONE && grouping.gap() != Times.UNLIMITED;
        long withoutTime =
                aggregates.stream().filter(leftOut).mapToLong(Aggregate::count).sum();
        if (withoutTime > 0) {
            aggregates.removeIf(leftOut);
        }
        return new Outcome(inTimeOrder(aggregates), withoutTime, shuffle);
    }

    /**
     * Moves the aggregates into new objects, so that they lie in memory as they do in time. Modules sweep through time again
     * and again, and would otherwise wait for memory at every step.
     */
    private static List<Aggregate> inTimeOrder(List<Aggregate> aggregates) {
        int[] order = TimeOrder.of(aggregates);
        List<Aggregate> ordered = new ArrayList<>(order.length);
        for (int index : order) {
            ordered.add(copyOf(aggregates.get(index)));
            // Or both copies of all would be alive at the end.
            aggregates.set(index, null);
        }
        return Collections.unmodifiableList(ordered);
    }

    private static Aggregate copyOf(Aggregate aggregate) {
        @Nullable Value[] values = new Value[aggregate.key().size()];
        for (int field = 0; field < values.length; field++) {
            values[field] = aggregate.key().get(field);
        }
        return new Aggregate(
                aggregate.fields(), new Key(values), aggregate.first(), aggregate.last(), aggregate.count());
    }

    @Override
    public void map(PartialAggregates partial, BiConsumer<Key, Run> emit) {
        partial.forEach(emit);
    }

    /** Only collects. Merging here would go over a heavy key's runs once per batch. */
    @Override
    public Run combine(Run collected, Run added) {
        return added.followedBy(collected);
    }

    @Override
    public void reduce(Key key, Run chain, Consumer<Aggregate> emit) {
        List<Run> runs = chain.inTimeOrder();
        for (int next = 0; next < runs.size(); ) {
            long first = runs.get(next).first;
            long last = first;
            long count = 0;
            for (; next < runs.size() && Run.near(last, runs.get(next).first, grouping.gap()); next++) {
                last = Math.max(last, runs.get(next).last);
                count += runs.get(next).count;
            }
            emit.accept(new Aggregate(grouping.fields(), key, first, last, count));
        }
    }

    @Override
    public Codec<Key> keyCodec() {
        return Codecs.KEY;
    }

    @Override
    public Codec<Run> valueCodec() {
        return Run.CHAIN;
    }

    @Override
    public Codec<Aggregate> resultCodec() {
        return Codecs.AGGREGATE;
    }
}
