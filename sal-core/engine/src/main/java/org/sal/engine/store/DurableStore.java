package org.sal.engine.store;

import java.util.SortedMap;

/**
 * Keeps events beyond the life of a process, and with them marks: small named values, such as how far a file was read,
 * that change in the same step as the events. Any number of threads may use it. A failure is a {@code SalException}.
 */
public interface DurableStore extends AutoCloseable {
    Transaction begin();

    /** The events of every commit that has returned. They stay readable until it is closed, whatever is removed. */
    StoredEvents events();

    /** The marks whose keys start with a prefix. Do not change the arrays. */
    SortedMap<String, byte[]> marks(String prefix);

    @Override
    void close();
}
