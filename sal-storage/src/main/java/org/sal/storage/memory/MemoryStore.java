package org.sal.storage.memory;

import java.util.ArrayList;
import java.util.List;
import org.sal.api.Batch;
import org.sal.api.Snapshot;
import org.sal.engine.store.Appender;
import org.sal.engine.store.EventStore;

/** A list of sealed segments. Each appending thread fills a head of its own, which joins the list when it is sealed. */
public final class MemoryStore implements EventStore {
    private static final int SEGMENT_ROWS = 1 << 16;

    private final int segmentRows;
    private final SharedValues values = new SharedValues();
    private final List<Segment> segments = new ArrayList<>();

    public MemoryStore() {
        this(SEGMENT_ROWS);
    }

    public MemoryStore(int segmentRows) {
        this.segmentRows = segmentRows;
    }

    @Override
    public Appender appender() {
        return new SegmentBuilder(segmentRows, values, this::add);
    }

    private synchronized void add(Segment segment) {
        segments.add(segment);
    }

    @Override
    public synchronized Snapshot snapshot() {
        List<Batch> batches = List.copyOf(segments);
        return () -> batches;
    }

    @Override
    public synchronized long bytesInMemory() {
        return segments.stream().mapToLong(Segment::bytes).sum();
    }
}
