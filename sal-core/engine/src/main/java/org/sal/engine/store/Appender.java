package org.sal.engine.store;

import org.sal.formats.event.EventSink;

/** One thread's way into a store or a writer. */
public interface Appender extends EventSink {
    /** Ends a chunk. What it returns is run in the input's order, one at a time. */
    default Runnable endChunk() {
        return () -> {};
    }

    /** Ends the input. Afterwards, every added event is visible. */
    default void finish() {}
}
