package org.sal.formats;

import org.jspecify.annotations.Nullable;
import org.sal.formats.event.Stencil;

/** One syntax with its mappings, for one thread. */
public interface RecordParser {
    /** The answer for a record that holds no event and is no fault, such as a repeated header. */
    String NO_EVENT = "";

    /**
     * Reads one record into the draft that this parser was made for.
     *
     * @return what a person calls the record's format, or {@link #NO_EVENT}
     * @throws BadRecord if it cannot be read
     */
    String parse(byte[] bytes, int from, int to);

    /**
     * The short way for a record that is a whole event: a stencil that gives what {@link #parse} would, or else null. It may
     * spoil the draft, and throw what parsing would.
     */
    default @Nullable Stencil match(byte[] bytes, int from, int to) {
        return null;
    }

    /** Takes what its framer has made of the lines between the records so far. */
    default void useHeader(String header) {}
}
