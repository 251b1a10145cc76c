package org.sal.storage.folder;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.sal.storage.memory.SealedRows;
import org.sal.storage.memory.SegmentMerger;

/** Changes on their way to the log. It writes the new segments, whose files are discarded unless it commits. */
final class Edit implements AutoCloseable {
    private static final int LARGEST_IN_LOG = 1 << 20;

    private final FolderWriter folder;
    private final List<Change> changes = new ArrayList<>();
    private final List<Long> uncommittedFiles = new ArrayList<>();
    private long bytesForLog;

    Edit(FolderWriter folder) {
        this.folder = folder;
    }

    synchronized void add(Change change) {
        changes.add(change);
    }

    /** New events. A few go into the log itself, which costs one sync instead of three. */
    void add(SealedRows rows, List<RawRecords.Block> raw) {
        long id = folder.nextId();
        SegmentBytes segment = new SegmentBytes(id, rows, raw, folder.now(), List.of());
        if (rows.size() < folder.options().segmentRows() / 4 && takeRoomInLog(segment.length())) {
            add(segment.inLog());
        } else {
            addFile(id, segment);
        }
    }

    private synchronized boolean takeRoomInLog(int bytes) {
        boolean fits = bytesForLog + bytes <= LARGEST_IN_LOG;
        bytesForLog += fits ? bytes : 0;
        return fits;
    }

    /** Drops segments, and makes one file of the rows to be kept of each. */
    void replace(Map<StoredSegment, BitSet> kept) {
        SegmentMerger rows = new SegmentMerger();
        RawRecords raw = new RawRecords();
        kept.forEach((segment, keptRows) -> {
            if (!keptRows.isEmpty()) {
                rows.add(segment, keptRows);
                segment.rawBlocks(keptRows, raw::add);
            }
        });
        List<Long> ids =
                kept.keySet().stream().map(segment -> segment.index().id()).toList();
        SealedRows merged = rows.seal();
        if (merged.size() > 0) {
            long id = folder.nextId();
            long stored = kept.keySet().stream()
                    .mapToLong(segment -> segment.index().stored())
                    .max()
                    .orElseThrow();
            addFile(id, new SegmentBytes(id, merged, raw.seal(), stored, ids));
        }
        ids.forEach(id -> add(new Change.Drop(id)));
    }

    private void addFile(long id, SegmentBytes segment) {
        synchronized (this) {
            uncommittedFiles.add(id);
        }
        try {
            add(segment.asFile(folder.disk()));
        } catch (IOException failed) {
            throw Faults.cannot("write to", folder.disk(), failed);
        }
    }

    synchronized boolean dropsAny() {
        return changes.stream().anyMatch(Change.Drop.class::isInstance);
    }

    synchronized void commit() {
        if (!changes.isEmpty()) {
            folder.committer().commit(List.copyOf(changes));
        }
        changes.clear();
        uncommittedFiles.clear();
    }

    @Override
    public synchronized void close() {
        folder.catalog().discard(uncommittedFiles);
        uncommittedFiles.clear();
        folder.committer().collectGarbage();
    }
}
