package org.sal.engine.intake;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.sal.engine.store.BytesIn;
import org.sal.engine.store.BytesOut;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.Transaction;

/**
 * Numbers the lines of sources that have none of their own, so that no origin is used twice. The store always knows a
 * number above all that were given out; after a crash the count goes on from there.
 */
final class LineNumbers {
    private static final String PREFIX = "lines/";
    private static final long AHEAD = 1_000_000;

    private final DurableStore store;
    private final Map<String, Counter> counters = new ConcurrentHashMap<>();

    private static final class Counter {
        long given;
        long promised;

        Counter(long start) {
            given = start;
            promised = start;
        }
    }

    LineNumbers(DurableStore store) {
        this.store = store;
        store.marks(PREFIX)
                .forEach((key, mark) ->
                        counters.put(key.substring(PREFIX.length()), new Counter(new BytesIn(mark).getLong())));
    }

    /** The first of so many unused numbers in a row. */
    long take(String source, long count) {
        Counter counter = counters.computeIfAbsent(source, unseen -> new Counter(0));
        synchronized (counter) {
            if (counter.given + count > counter.promised) {
                long promised = ((counter.given + count) / AHEAD + 1) * AHEAD;
                try (Transaction transaction = store.begin()) {
                    mark(transaction, source, promised);
                    transaction.commit();
                }
                counter.promised = promised;
            }
            counter.given += count;
            return counter.given - count + 1;
        }
    }

    private static void mark(Transaction transaction, String source, long number) {
        BytesOut out = new BytesOut();
        out.putLong(number);
        transaction.mark(PREFIX + source, out.take());
    }
}
