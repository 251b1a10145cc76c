package org.sal.engine.intake;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.engine.NotFound;
import org.sal.engine.store.BytesIn;
import org.sal.engine.store.BytesOut;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.StoreException;
import org.sal.engine.store.Transaction;
import org.sal.formats.Spelling;

/** What each source has sent, and which inputs are in trouble. A source's name starts with its kind and a colon. */
public final class Sources implements AutoCloseable {
    private static final String PREFIX = "source/";
    private static final int MOST = 1000;
    private static final int SECONDS_OF_RATE = 60;

    private final DurableStore store;
    private final Clock clock;
    private final Duration silence;
    private final SortedMap<String, Counts> counts = new TreeMap<>();
    private final Set<String> unsaved = new HashSet<>();
    private final Map<String, Map<Outcome, Long>> totalsOfKind = new HashMap<>();
    private final Object saving = new Object();

    /** What became of a record. */
    public enum Outcome {
        STORED,
        DUPLICATE,
        REJECTED,
        DROPPED
    }

    /**
     * One source.
     *
     * @param rate events a second, over the last minute
     * @param lastEvent when its last event arrived
     */
    public record Status(
            String name,
            long stored,
            long duplicate,
            long rejected,
            long dropped,
            double rate,
            @Nullable Instant lastEvent,
            boolean silent,
            @Nullable String problem) {}

    private static final class Counts {
        final Map<Outcome, Long> totals = new EnumMap<>(Outcome.class);
        final long[] storedInSecond = new long[SECONDS_OF_RATE];
        long second;
        long lastEvent = Times.NONE;

        @Nullable
        String problem;

        long total(Outcome outcome) {
            return totals.getOrDefault(outcome, 0L);
        }

        void advanceTo(long now) {
            for (long passed = Math.max(second, now - SECONDS_OF_RATE) + 1; passed <= now; passed++) {
                storedInSecond[Math.floorMod(passed, SECONDS_OF_RATE)] = 0;
            }
            second = now;
        }
    }

    /** A source is silent once it has sent no event for {@code silence}. */
    public Sources(DurableStore store, Clock clock, Duration silence) {
        this.store = store;
        this.clock = clock;
        this.silence = silence;
        store.marks(PREFIX).forEach((key, mark) -> {
            BytesIn in = new BytesIn(mark);
            Counts known = countsOf(key.substring(PREFIX.length()));
            known.lastEvent = in.getLong();
            while (in.hasMore()) {
                known.totals.put(Outcome.valueOf(in.getText()), in.getLong());
            }
        });
    }

    /** The name for a sender whom anyone can make up. Above the limit, new ones share a name. */
    public synchronized String admit(String kind, String sender) {
        String name =
                kind + ":" + (counts.size() < MOST || counts.containsKey(kind + ":" + sender) ? sender : "others");
        countsOf(name);
        return name;
    }

    public synchronized void count(String source, Outcome outcome, long records) {
        if (records == 0) {
            return;
        }
        Counts known = countsOf(source);
        known.totals.merge(outcome, records, Long::sum);
        totalsOf(source.substring(0, source.indexOf(':'))).merge(outcome, records, Long::sum);
        if (outcome == Outcome.STORED) {
            Instant now = clock.instant();
            known.advanceTo(now.getEpochSecond());
            known.storedInSecond[Math.floorMod(known.second, SECONDS_OF_RATE)] += records;
            known.lastEvent = Times.micros(now);
        }
        unsaved.add(source);
    }

    /** Says what keeps an input from working, or with null that it works. Returns whether that is news. */
    public synchronized boolean report(String source, @Nullable String problem) {
        Counts known = countsOf(source);
        boolean news = !Objects.equals(known.problem, problem);
        known.problem = problem;
        return news;
    }

    /** Of all sources of a kind, since this object was made. */
    public synchronized long total(String kind, Outcome outcome) {
        return totalsOf(kind).getOrDefault(outcome, 0L);
    }

    /** By name. */
    public synchronized List<Status> list() {
        Instant now = clock.instant();
        List<Status> all = new ArrayList<>();
        counts.forEach((name, known) -> {
            known.advanceTo(now.getEpochSecond());
            Instant last = known.lastEvent == Times.NONE ? null : Times.instant(known.lastEvent);
            all.add(new Status(
                    name,
                    known.total(Outcome.STORED),
                    known.total(Outcome.DUPLICATE),
                    known.total(Outcome.REJECTED),
                    known.total(Outcome.DROPPED),
                    Math.round(100.0 * LongStream.of(known.storedInSecond).sum() / SECONDS_OF_RATE) / 100.0,
                    last,
                    last != null && last.plus(silence).isBefore(now),
                    known.problem));
        });
        return all;
    }

    /** Takes a retired source off the list. Its events stay. */
    public void forget(String source) {
        synchronized (this) {
            if (counts.remove(source) == null) {
                throw new NotFound(
                        "there is no source '" + source + "'." + Spelling.suggestion(source, counts.keySet()));
            }
            unsaved.add(source);
        }
        save();
    }

    /** Lets the counts so far outlive a restart. */
    public void save() {
        synchronized (saving) {
            List<String> names = List.of();
            try (Transaction transaction = store.begin()) {
                names = markUnsaved(transaction);
                if (!names.isEmpty()) {
                    transaction.commit();
                }
            } catch (StoreException failed) {
                synchronized (this) {
                    unsaved.addAll(names);
                }
                throw failed;
            }
        }
    }

    private synchronized List<String> markUnsaved(Transaction transaction) {
        List<String> names = List.copyOf(unsaved);
        unsaved.clear();
        for (String name : names) {
            Counts known = counts.get(name);
            BytesOut out = new BytesOut();
            if (known != null) {
                out.putLong(known.lastEvent);
                known.totals.forEach((outcome, total) -> {
                    out.putText(outcome.name());
                    out.putLong(total);
                });
            }
            transaction.mark(PREFIX + name, known == null ? null : out.take());
        }
        return names;
    }

    @Override
    public void close() {
        save();
    }

    private Counts countsOf(String source) {
        return counts.computeIfAbsent(source, unseen -> new Counts());
    }

    private Map<Outcome, Long> totalsOf(String kind) {
        return totalsOfKind.computeIfAbsent(kind, unseen -> new EnumMap<>(Outcome.class));
    }
}
