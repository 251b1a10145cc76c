package org.sal.storage.folder;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import org.sal.api.Batch;
import org.sal.api.Origin;
import org.sal.engine.store.StoredEvents;

/** The segments that a folder had at one moment. Their files stay until it is closed. */
final class FolderEvents implements StoredEvents {
    private final List<StoredSegment> segments;
    private final List<Batch> batches;
    private final PartCache cache;
    private final Runnable release;
    private final AtomicBoolean closed = new AtomicBoolean();

    FolderEvents(List<StoredSegment> segments, PartCache cache, Runnable release) {
        this.segments = segments;
        this.batches = segments.stream().map(StoredSegment::batch).toList();
        this.cache = cache;
        this.release = release;
    }

    List<StoredSegment> segments() {
        return segments;
    }

    @Override
    public List<Batch> batches() {
        return batches;
    }

    @Override
    public Map<Origin, byte[]> rawRecords(Set<Origin> origins) {
        NavigableSet<Origin> wanted = new TreeSet<>(origins);
        Map<Origin, byte[]> found = new HashMap<>();
        for (StoredSegment segment : segments) {
            if (mayHold(segment.index(), wanted)) {
                BitSet rows = segment.rowsWhere(origins::contains);
                Iterator<Integer> nextRow = rows.stream().iterator();
                segment.rawBlocks(
                        rows,
                        (block, inBlock) -> inBlock.stream()
                                .mapToObj(block.records()::get)
                                .forEach(record -> found.put(segment.origins().of(nextRow.next()), record)));
            }
        }
        // A record that was lost to damage is stored as empty.
        found.values().removeIf(record -> record.length == 0);
        return found;
    }

    private static boolean mayHold(SegmentIndex segment, NavigableSet<Origin> wanted) {
        return segment.sources().entrySet().stream().anyMatch(source -> {
            Origin next =
                    wanted.ceiling(new Origin(source.getKey(), source.getValue().first(), 0));
            return next != null
                    && next.source().equals(source.getKey())
                    && next.line() <= source.getValue().last();
        });
    }

    @Override
    public SortedMap<String, Long> countsBySource() {
        SortedMap<String, Long> counts = new TreeMap<>();
        segments.forEach(segment ->
                segment.index().sources().forEach((source, lines) -> counts.merge(source, lines.events(), Long::sum)));
        return counts;
    }

    @Override
    public long bytesInMemory() {
        return cache.bytes()
                + segments.stream()
                        .map(StoredSegment::entry)
                        .filter(entry -> !entry.isFile())
                        .mapToLong(Change.Add::length)
                        .sum();
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            release.run();
        }
    }
}
