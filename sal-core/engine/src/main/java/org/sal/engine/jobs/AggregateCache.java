package org.sal.engine.jobs;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.AbstractList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sal.api.Batch;
import org.sal.api.Grouping;

/**
 * Keeps each batch's partial aggregates from one {@link Job} to the next, so that a job reads only batches that are new.
 * Any number of jobs may share it.
 *
 * <p>A batch is known by its identity, and must never change. The cache does not keep it alive. Above the budget, what
 * was used longest ago goes first.
 */
public final class AggregateCache {
    private record Entry(PartialAggregates partial, long bytes) {}

    private final long budget;
    private final Map<Slot, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final ReferenceQueue<Batch> collected = new ReferenceQueue<>();
    private long bytes;

    /** The budget is in bytes of heap. With zero, it keeps nothing. */
    public AggregateCache(long budget) {
        if (budget < 0) {
            throw new IllegalArgumentException("a cache's budget cannot be negative");
        }
        this.budget = budget;
    }

    /** An estimate of the heap that it holds, which is never above the budget. */
    public synchronized long bytes() {
        forgetCollected();
        return bytes;
    }

    /**
     * Each batch's partial aggregates. Those that are missing are computed when they are taken from the list. The others
     * are fetched at once, or in data that outgrows the budget each would be evicted just before its turn.
     */
    List<PartialAggregates> of(List<Batch> batches, Grouping grouping, Function<Batch, PartialAggregates> compute) {
        List<Optional<PartialAggregates>> known =
                batches.stream().map(batch -> find(batch, grouping)).toList();
        return new AbstractList<>() {
            @Override
            public PartialAggregates get(int index) {
                Batch batch = batches.get(index);
                return known.get(index).orElseGet(() -> keep(batch, grouping, compute.apply(batch)));
            }

            @Override
            public int size() {
                return known.size();
            }
        };
    }

    private synchronized Optional<PartialAggregates> find(Batch batch, Grouping grouping) {
        return Optional.ofNullable(entries.get(new Slot(batch, grouping, null))).map(Entry::partial);
    }

    private PartialAggregates keep(Batch batch, Grouping grouping, PartialAggregates partial) {
        if (budget > 0) {
            add(new Slot(batch, grouping, collected), new Entry(partial, partial.bytes()));
        }
        return partial;
    }

    private synchronized void add(Slot slot, Entry entry) {
        forgetCollected();
        if (entry.bytes <= budget && entries.putIfAbsent(slot, entry) == null) {
            bytes += entry.bytes;
            for (Iterator<Entry> eldest = entries.values().iterator(); bytes > budget; eldest.remove()) {
                bytes -= eldest.next().bytes;
            }
        }
    }

    private void forgetCollected() {
        for (Reference<?> slot = collected.poll(); slot != null; slot = collected.poll()) {
            Entry gone = entries.remove((Slot) slot);
            bytes -= gone == null ? 0 : gone.bytes;
        }
    }

    /** Once its batch is collected, it equals only itself. */
    private static final class Slot extends WeakReference<Batch> {
        private final Grouping grouping;
        private final int hash;

        Slot(Batch batch, Grouping grouping, @Nullable ReferenceQueue<Batch> queue) {
            super(batch, queue);
            this.grouping = grouping;
            hash = 31 * System.identityHashCode(batch) + grouping.hashCode();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            Batch batch = get();
            return this == other
                    || (batch != null
                            && other instanceof Slot that
                            && that.refersTo(batch)
                            && grouping.equals(that.grouping));
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
