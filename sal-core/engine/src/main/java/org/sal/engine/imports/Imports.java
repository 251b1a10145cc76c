package org.sal.engine.imports;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sal.api.Origin;
import org.sal.api.UsageException;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.StoredEvents;
import org.sal.engine.store.Transaction;
import org.sal.formats.Spelling;

/** The imports that a store holds. */
public final class Imports {
    private Imports() {}

    /**
     * One source of events.
     *
     * @param held how many of its events the store has now
     * @param file null unless it is known as a file
     */
    public record Entry(String name, long held, @Nullable ImportedFile file) {}

    /** By name. */
    public static List<Entry> list(DurableStore store) {
        Map<String, ImportedFile> files = ImportedFile.allIn(store);
        SortedMap<String, Long> counts;
        try (StoredEvents events = store.events()) {
            counts = new TreeMap<>(events.countsBySource());
        }
        files.keySet().forEach(name -> counts.putIfAbsent(name, 0L));
        return counts.entrySet().stream()
                .map(count -> new Entry(count.getKey(), count.getValue(), files.get(count.getKey())))
                .toList();
    }

    /** How many events the store has, of all sources. */
    public static long held(DurableStore store) {
        try (StoredEvents events = store.events()) {
            return events.countsBySource().values().stream()
                    .mapToLong(count -> count)
                    .sum();
        }
    }

    /** Removes the imports' events, pinned or not, and forgets their files. Returns how many events went. */
    public static long remove(DurableStore store, Collection<String> names) {
        Map<String, Long> held = list(store).stream().collect(Collectors.toMap(Entry::name, Entry::held));
        long removed = 0;
        try (Transaction transaction = store.begin()) {
            for (String name : new LinkedHashSet<>(names)) {
                Long count = held.get(name);
                if (count == null) {
                    throw new UsageException("there is no import '" + name + "'; 'sal imports' lists them."
                            + Spelling.suggestion(name, held.keySet()));
                }
                removed += count;
                transaction.removeFrom(new Origin(name, 0, 0));
                transaction.mark(ImportedFile.keyOf(name), null);
                transaction.mark(WindowsRecords.keyOf(name), null);
            }
            transaction.commit();
        }
        return removed;
    }
}
