package org.sal.engine.jobs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sal.api.Codec;
import org.sal.api.Times;

/**
 * Events of one key that follow each other closely. Events without a time form a run of their own, which sorts first.
 *
 * <p>A key's runs are chained in no order: most keys have just one, and a list for each would double their size.
 */
final class Run {
    static final Codec<Run> CHAIN = Codec.of(
            (chain, out) -> {
                for (Run run = chain; run != null; run = run.next) {
                    out.writeLong(run.first);
                    out.writeLong(run.last);
                    out.writeLong(run.count);
                    out.writeBoolean(run.next != null);
                }
            },
            in -> {
                Run chain = null;
                do {
                    chain = new Run(in.readLong(), in.readLong(), in.readLong(), chain);
                } while (in.readBoolean());
                return chain;
            });

    final long first;
    final long last;
    final long count;
    private @Nullable Run next;

    Run(long first, long last, long count, @Nullable Run next) {
        this.first = first;
        this.last = last;
        this.count = count;
        this.next = next;
    }

    /** Whether an event at the later time continues a run that ends at the earlier one. */
    static boolean near(long earlier, long later, long gap) {
        if (gap == Times.UNLIMITED) {
            return true;
        }
        return (earlier == Times.NONE || later == Times.NONE) ? earlier == later : later - earlier < gap;
    }

    /** Hangs another chain on the end of this one, at the cost of this one's length. */
    Run followedBy(Run chain) {
        Run end = this;
        while (end.next != null) {
            end = end.next;
        }
        end.next = chain;
        return this;
    }

    /** A new chain in which those that are near each other are one. */
    Run merged(long gap) {
        Run merged = null;
        for (Run run : inTimeOrder()) {
            merged = merged != null && near(merged.last, run.first, gap)
                    ? new Run(merged.first, Math.max(merged.last, run.last), merged.count + run.count, merged.next)
                    : new Run(run.first, run.last, run.count, merged);
        }
        return Objects.requireNonNull(merged);
    }

    List<Run> inTimeOrder() {
        if (next == null) {
            return List.of(this);
        }
        List<Run> runs = new ArrayList<>();
        for (Run run = this; run != null; run = run.next) {
            runs.add(run);
        }
        runs.sort(Comparator.comparingLong(run -> run.first));
        return runs;
    }
}
