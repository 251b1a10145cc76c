package org.sal.formats.event;

/** Takes parsed events from one thread. */
public interface EventSink {
    /** Copies the draft, which is reused for the next record. The other arguments are those of an {@link Origin}. */
    void add(Draft draft, String source, long line, int position);
}
