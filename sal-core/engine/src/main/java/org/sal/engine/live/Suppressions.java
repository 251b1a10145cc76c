package org.sal.engine.live;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.api.Batch;
import org.sal.api.Snapshot;
import org.sal.api.UsageException;
import org.sal.engine.NotFound;
import org.sal.engine.Workers;

/** The suppressions of a server. A batch is filtered once for as long as they stay, so its cached aggregates serve on. */
public final class Suppressions {
    /** Keeps them across restarts, undone ones too. */
    public interface Store {
        List<Suppression> all();

        /** Returns it with its id. */
        Suppression add(Suppression suppression);

        /** Returns whether it was in force. */
        boolean undo(long id, String by);
    }

    /** Takes the suppressed events out of a batch, which may leave none. */
    public interface Filter {
        Optional<Batch> apply(Batch batch);
    }

    private static final class Cached {
        final Filter filter;
        IdentityHashMap<Batch, Optional<Batch>> filtered = new IdentityHashMap<>();

        Cached(Filter filter) {
            this.filter = filter;
        }
    }

    private final Store store;
    private final Function<List<Suppression>, Filter> filters;
    private volatile Cached inForce;

    public Suppressions(Store store, Function<List<Suppression>, Filter> filters) {
        this.store = store;
        this.filters = filters;
        inForce = load();
    }

    private Cached load(Suppression... more) {
        return new Cached(filters.apply(Stream.concat(store.all().stream(), Stream.of(more))
                .filter(suppression -> suppression.undoneBy() == null)
                .toList()));
    }

    public List<Suppression> all() {
        return store.all();
    }

    public synchronized Suppression add(Suppression suppression) {
        if (suppression.reason().isBlank()) {
            throw new UsageException("a suppression needs a reason, for whoever wonders about it later.");
        }
        // Made first, so that one with a wrong query is never stored.
        Cached next = load(suppression);
        Suppression added = store.add(suppression);
        inForce = next;
        return added;
    }

    public synchronized void undo(long id, String by) {
        if (!store.undo(id, by)) {
            throw new NotFound("no suppression " + id + " is in force.");
        }
        inForce = load();
    }

    /** The same object until they change. */
    Object version() {
        return inForce;
    }

    /** The events that are not suppressed. */
    public Snapshot applyTo(Snapshot events, Workers workers) {
        Cached now = inForce;
        synchronized (now) {
            IdentityHashMap<Batch, Optional<Batch>> before = now.filtered;
            List<Optional<Batch>> left = workers.map(
                    events.batches(),
                    batch -> Objects.requireNonNullElseGet(before.get(batch), () -> now.filter.apply(batch)));
            IdentityHashMap<Batch, Optional<Batch>> after = new IdentityHashMap<>();
            IntStream.range(0, left.size())
                    .forEach(i -> after.put(events.batches().get(i), left.get(i)));
            now.filtered = after;
            return snapshotOf(left);
        }
    }

    /** What one more suppression would leave of some events. */
    Snapshot without(Suppression more, Snapshot events, Workers workers) {
        return apply(filters.apply(List.of(more)), events, workers);
    }

    public static Snapshot apply(Filter filter, Snapshot events, Workers workers) {
        return snapshotOf(workers.map(events.batches(), filter::apply));
    }

    private static Snapshot snapshotOf(List<Optional<Batch>> left) {
        List<Batch> batches = left.stream().flatMap(Optional::stream).toList();
        return () -> batches;
    }
}
