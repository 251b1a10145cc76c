package org.sal.formats;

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

    /** Takes what its framer has made of the lines between the records so far. */
    default void useHeader(String header) {}
}
