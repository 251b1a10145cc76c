package org.sal.storage.folder;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a folder holds now, in memory, and which files of dropped segments are still being read. It never waits for the disk. */
final class Catalog {
    private final Disk disk;
    private final PartCache cache;
    private final Contents contents = new Contents();
    private final SortedMap<Long, StoredSegment> segments = new TreeMap<>();
    private final NavigableMap<Long, Integer> snapshotsOfVersion = new TreeMap<>();
    private final Map<Long, Long> lastVersionOfFile = new HashMap<>();
    private long version;

    Catalog(Disk disk, long memoryBytes) {
        this.disk = disk;
        cache = new PartCache(memoryBytes);
    }

    synchronized void apply(List<Change> changes) {
        for (Change change : changes) {
            contents.apply(change);
            if (change instanceof Change.Add add) {
                segments.put(add.index().id(), new StoredSegment(add, disk, cache));
            } else if (change instanceof Change.Drop drop) {
                StoredSegment dropped = requireNonNull(segments.remove(drop.id()));
                cache.forget(dropped.index());
                if (dropped.entry().isFile()) {
                    lastVersionOfFile.put(drop.id(), version);
                }
            }
        }
        version++;
    }

    synchronized List<Change> asChanges() {
        return contents.asChanges();
    }

    synchronized List<StoredSegment> segments() {
        return List.copyOf(segments.values());
    }

    synchronized SortedMap<String, byte[]> marks(String prefix) {
        return new TreeMap<>(contents.marks.subMap(prefix, prefix + Character.MAX_VALUE));
    }

    synchronized FolderEvents snapshot(Runnable afterClosing) {
        long seen = version;
        snapshotsOfVersion.merge(seen, 1, Integer::sum);
        return new FolderEvents(segments(), cache, () -> {
            release(seen);
            afterClosing.run();
        });
    }

    private synchronized void release(long seen) {
        snapshotsOfVersion.computeIfPresent(seen, (same, count) -> count == 1 ? null : count - 1);
    }

    /** Notes files that no snapshot of ours has. */
    synchronized void discard(Collection<Long> ids) {
        ids.forEach(id -> lastVersionOfFile.put(id, -1L));
    }

    /** The files that neither the store nor an open snapshot needs. */
    synchronized List<Long> garbage() {
        long oldestSeen = snapshotsOfVersion.isEmpty() ? version : snapshotsOfVersion.firstKey();
        return lastVersionOfFile.entrySet().stream()
                .filter(file -> file.getValue() < oldestSeen)
                .map(Map.Entry::getKey)
                .toList();
    }

    synchronized void deleted(long id) {
        lastVersionOfFile.remove(id);
    }
}
