package org.sal.engine.store;

import org.sal.api.Snapshot;

/** Holds events. Appending never disturbs a snapshot, and a snapshot never holds up appending. */
public interface EventStore {
    Appender appender();

    Snapshot snapshot();

    /** All that the events take in memory, dictionaries and origins included. */
    long bytesInMemory();
}
