package org.sal.api;

import java.util.Set;

/** Some thousands of events, in columns and in no particular order. */
public interface Batch {
    int size();

    /** The fields that events here have. Under a query, it also has those of events that were left out. */
    Set<String> fields();

    /** Decodes a field, so keep the column while you use it. A field that no event has gives absent values. */
    Column column(String field);

    Origin origin(int row);

    /** The earliest time here, or {@link Times#NONE}. */
    long firstTime();

    /** The latest time here, or {@link Times#NONE}. */
    long lastTime();

    /** Each row's time, or {@link Times#NONE}. */
    default long[] times() {
        return column(Fields.CREATION_TIME).numbers(Times.NONE);
    }
}
