package org.sal.engine.store;

import org.jspecify.annotations.Nullable;
import org.sal.api.Origin;

/** Changes to a {@link DurableStore} that happen together or not at all. It need not fit into memory. */
public interface Transaction extends AutoCloseable {
    /** One thread's way in. It keeps each draft's raw record too, and must be finished before the commit. */
    Appender appender();

    /** Whether this is a good moment to commit, for a writer that has the choice. */
    boolean isFull();

    /** Sets a mark, or with null removes it. */
    void mark(String key, byte @Nullable [] value);

    /** Removes the events of this origin's source from this origin on, but for those that this transaction adds. */
    void removeFrom(Origin first);

    /** Returns once the changes are safe from a power cut, and visible. */
    void commit();

    /** Abandons what is not committed. */
    @Override
    void close();
}
