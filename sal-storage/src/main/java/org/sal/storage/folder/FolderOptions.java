package org.sal.storage.folder;

import java.time.Clock;
import org.sal.storage.memory.MemoryStore;

/**
 * How a data folder is used.
 *
 * @param memoryBytes the budget for columns in memory
 * @param segmentRows how many events make a full segment
 */
public record FolderOptions(long memoryBytes, int segmentRows, Clock clock) {
    /** An eighth of the heap, which leaves the rest to the modules. */
    public static FolderOptions usual() {
        return withMemory(Runtime.getRuntime().maxMemory() / 8);
    }

    public static FolderOptions withMemory(long bytes) {
        return new FolderOptions(bytes, MemoryStore.SEGMENT_ROWS, Clock.systemUTC());
    }
}
