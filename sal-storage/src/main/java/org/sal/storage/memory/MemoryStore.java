package org.sal.storage.memory;

import java.util.ArrayList;
import java.util.List;
import org.sal.api.Batch;
import org.sal.api.Snapshot;
import org.sal.engine.store.Appender;
import org.sal.engine.store.EventStore;

/** A list of sealed segments. Each appending thread fills a head of its own, which joins the list when it is sealed. */
public final class MemoryStore implements EventStore {
    public static final int SEGMENT_ROWS = 1 << 16;

    private final int segmentRows;
    private final SharedValues values = new SharedValues();
    private final List<Batch> segments = new ArrayList<>();
    private long bytes;

    public MemoryStore() {
        this(SEGMENT_ROWS);
    }

    public MemoryStore(int segmentRows) {
        this.segmentRows = segmentRows;
    }

    @Override
    public Appender appender() {
        return new SegmentBuilder(segmentRows, this::add);
    }

    private synchronized void add(SealedRows rows) {
        segments.add(new Segment(rows, values));
        bytes += rows.bytes();
    }

    @Override
    public synchronized Snapshot snapshot() {
        List<Batch> batches = List.copyOf(segments);
        return () -> batches;
    }

    @Override
    public synchronized long bytesInMemory() {
        return bytes;
    }
}
