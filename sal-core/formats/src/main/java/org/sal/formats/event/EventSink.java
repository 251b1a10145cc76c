package org.sal.formats.event;

/** Takes parsed events from one thread. */
public interface EventSink {
    /** Copies the draft, which is reused for the next record. The other arguments are those of an {@link Origin}. */
    void add(Draft draft, String source, long line, int position);

    /** Takes a record that has fitted a stencil. The draft has only its raw bytes. */
    default void add(Stencil stencil, Draft draft, String source, long line, int position) {
        stencil.fill(draft);
        add(draft, source, line, position);
    }
}
