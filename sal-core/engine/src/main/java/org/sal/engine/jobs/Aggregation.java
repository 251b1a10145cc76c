package org.sal.engine.jobs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.sal.api.Aggregate;
import org.sal.api.Batch;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.api.Compute;
import org.sal.api.Grouping;
import org.sal.api.Key;
import org.sal.api.MapReduce;
import org.sal.api.RowGroups;
import org.sal.api.Times;

/**
 * Groups events that agree on some fields and lie less than a gap apart, transitively.
 *
 * <p>Each batch is grouped on ids, and each group's sorted times are cut at gaps into runs of (first, last, count).
 * Runs of one key from any two parts of the data merge into those of both, so the cost is O(n log n) within batches and
 * linear in runs across them.
 *
 * <p>A steady trickle of events chains into one aggregate of any length.
 */
record Aggregation(Grouping grouping) implements MapReduce<Batch, Key, List<Aggregation.Run>, Aggregate> {
    private static final Codec<Run> RUN = Codec.of(
            (run, out) -> {
                out.writeLong(run.first);
                out.writeLong(run.last);
                out.writeLong(run.count);
            },
            in -> new Run(in.readLong(), in.readLong(), in.readLong()));

    /** Events without a time form a run of their own, which sorts first. */
    record Run(long first, long last, long count) {}

    record Outcome(List<Aggregate> aggregates, long withoutTime) {}

    static Outcome run(Grouping grouping, Compute compute) {
        List<Aggregate> kept = new ArrayList<>();
        long withoutTime = 0;
        for (Aggregate aggregate : compute.overEvents(new Aggregation(grouping))) {
            if (aggregate.first() == Times.NONE && grouping.gap() != Times.UNLIMITED) {
                withoutTime += aggregate.count();
            } else {
                kept.add(aggregate);
            }
        }
        return new Outcome(Collections.unmodifiableList(kept), withoutTime);
    }

    @Override
    public void map(Batch batch, BiConsumer<Key, List<Run>> emit) {
        RowGroups groups = new RowGroups(batch, grouping.fields());
        long[][] timesOfGroup = groups.sorted(batch.times());
        for (int group = 0; group < groups.count(); group++) {
            long[] times = timesOfGroup[group];
            List<Run> runs = new ArrayList<>(1);
            int start = 0;
            for (int next = 1; next <= times.length; next++) {
                if (next == times.length || !near(times[next - 1], times[next])) {
                    runs.add(new Run(times[start], times[next - 1], next - start));
                    start = next;
                }
            }
            emit.accept(groups.key(group), runs);
        }
    }

    private boolean near(long earlier, long later) {
        if (grouping.gap() == Times.UNLIMITED) {
            return true;
        }
        return (earlier == Times.NONE || later == Times.NONE) ? earlier == later : later - earlier < grouping.gap();
    }

    /** Only collects. Merging here would go over a heavy key's runs once per batch. */
    @Override
    public List<Run> combine(List<Run> first, List<Run> second) {
        first.addAll(second);
        return first;
    }

    @Override
    public void reduce(Key key, List<Run> runs, Consumer<Aggregate> emit) {
        runs.sort(Comparator.comparingLong(Run::first));
        Run open = runs.get(0);
        for (int i = 1; i <= runs.size(); i++) {
            if (i < runs.size() && near(open.last, runs.get(i).first)) {
                open = new Run(open.first, Math.max(open.last, runs.get(i).last), open.count + runs.get(i).count);
            } else {
                emit.accept(new Aggregate(grouping.fields(), key, open.first, open.last, open.count));
                open = runs.get(Math.min(i, runs.size() - 1));
            }
        }
    }

    @Override
    public Codec<Key> keyCodec() {
        return Codecs.KEY;
    }

    @Override
    public Codec<List<Run>> valueCodec() {
        return Codecs.listOf(RUN);
    }

    @Override
    public Codec<Aggregate> resultCodec() {
        return Codecs.AGGREGATE;
    }
}
