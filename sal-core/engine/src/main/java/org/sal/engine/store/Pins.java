package org.sal.engine.store;

import com.github.luben.zstd.Zstd;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sal.api.Origin;
import org.sal.api.Snapshot;
import org.sal.api.UsageException;
import org.sal.formats.Spelling;

/** Named sets of events that retention keeps. They are marks, so they bind whichever process runs it. */
public final class Pins {
    private static final String PREFIX = "pin/";

    private Pins() {}

    /** Refuses a name that is taken, since the earlier pin's events would be free to expire. */
    public static void add(DurableStore store, String name, Collection<Origin> events) {
        requireUnused(store, name);
        try (Transaction transaction = store.begin()) {
            put(transaction, name, events);
            transaction.commit();
        }
    }

    public static void requireUnused(DurableStore store, String name) {
        if (sizes(store).containsKey(name)) {
            throw new UsageException("there is a pin '" + name + "' already; choose another name, or remove it first.");
        }
    }

    /** Adds a pin to a transaction, in the place of any with that name. */
    public static void put(Transaction transaction, String name, Collection<Origin> origins) {
        SortedSet<Origin> events = new TreeSet<>(origins);
        SortedMap<String, List<Origin>> bySource =
                events.stream().collect(Collectors.groupingBy(Origin::source, TreeMap::new, Collectors.toList()));
        BytesOut out = new BytesOut();
        bySource.forEach((source, ofSource) -> {
            out.putText(source);
            out.putInt(ofSource.size());
            long line = 0;
            for (Origin origin : ofSource) {
                out.putLong(origin.line() - line);
                out.putInt(origin.position());
                line = origin.line();
            }
        });
        byte[] plain = out.take();
        out.putInt(events.size());
        out.putInt(plain.length);
        out.putBytes(Zstd.compress(plain));
        transaction.mark(PREFIX + name, out.take());
    }

    public static void remove(DurableStore store, String name) {
        Set<String> names = sizes(store).keySet();
        if (!names.contains(name)) {
            throw new UsageException("there is no pin '" + name + "'." + Spelling.suggestion(name, names));
        }
        try (Transaction transaction = store.begin()) {
            remove(transaction, name);
            transaction.commit();
        }
    }

    public static void remove(Transaction transaction, String name) {
        transaction.mark(PREFIX + name, null);
    }

    /** How many events each pin names. */
    public static SortedMap<String, Integer> sizes(DurableStore store) {
        SortedMap<String, Integer> sizes = new TreeMap<>();
        store.marks(PREFIX)
                .forEach((key, mark) -> sizes.put(key.substring(PREFIX.length()), new BytesIn(mark).getInt()));
        return sizes;
    }

    /** The events of every pin. */
    public static PinnedEvents all(DurableStore store) {
        return read(store.marks(PREFIX).values());
    }

    public static Optional<Predicate<Origin>> named(DurableStore store, String name) {
        return Optional.ofNullable(store.marks(PREFIX + name).get(PREFIX + name))
                .map(mark -> read(List.of(mark)));
    }

    public static List<Origin> originsOf(Snapshot events) {
        return events.batches().stream()
                .flatMap(batch -> IntStream.range(0, batch.size()).mapToObj(batch::origin))
                .toList();
    }

    private static PinnedEvents read(Collection<byte[]> marks) {
        PinnedEvents.Builder events = new PinnedEvents.Builder();
        for (byte[] mark : marks) {
            BytesIn packed = new BytesIn(mark);
            packed.getInt();
            int plainBytes = packed.getInt();
            for (BytesIn in = new BytesIn(Zstd.decompress(packed.getBytes(), plainBytes)); in.hasMore(); ) {
                String source = in.getText();
                long line = 0;
                for (int left = in.getInt(); left > 0; left--) {
                    line += in.getLong();
                    events.add(new Origin(source, line, in.getInt()));
                }
            }
        }
        return events.build();
    }
}
