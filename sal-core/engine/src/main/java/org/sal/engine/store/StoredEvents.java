package org.sal.engine.store;

import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.sal.api.Origin;
import org.sal.api.Snapshot;

/** A snapshot of a {@link DurableStore}. */
public interface StoredEvents extends Snapshot, AutoCloseable {
    /** The records that these events were read from. An origin with no event or no record here is left out. */
    Map<Origin, byte[]> rawRecords(Set<Origin> origins);

    /** How many events each source has. */
    SortedMap<String, Long> countsBySource();

    /** What the store holds in memory now. */
    long bytesInMemory();

    @Override
    void close();
}
