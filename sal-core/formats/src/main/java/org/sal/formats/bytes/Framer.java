package org.sal.formats.bytes;

/** Finds where records end, without parsing them. It sees the input as pieces: records, and filler between them. */
public interface Framer {
    /** The answer when the bytes so far do not settle the question. */
    int NEEDS_MORE = -1;

    Framer LINES = new LineFramer() {};

    /**
     * The end of the piece that starts at {@code from}, or {@link #NEEDS_MORE}. At the input's end, that answer makes
     * all the rest one piece.
     */
    int endOfPiece(byte[] bytes, int from, int to, boolean atEnd);

    /** Whether a piece that is not blank is a record. */
    default boolean isRecord(byte[] bytes, int from, int to) {
        return true;
    }

    /** For a format whose header may change within a file: the header after a piece that is no record. */
    default String headerAfter(String header, byte[] bytes, int from, int to) {
        return header;
    }

    /** By how much a piece advances the line number. */
    default int linesIn(byte[] bytes, int from, int to) {
        return Bytes.count(bytes, from, to, '\n');
    }

    /** Where to go on after a record that is too long, or {@link #NEEDS_MORE}. */
    default int resume(byte[] bytes, int from, int to) {
        return afterLine(bytes, from, to);
    }

    /** Whether white space and byte order marks around a record mean nothing. */
    default boolean isText() {
        return true;
    }

    /** The day of a record whose date has no year, as {@link org.sal.formats.time.YearTracker} counts them; else 0. */
    default int yearlessDay(byte[] bytes, int from, int to) {
        return org.sal.formats.time.YearTracker.dayAtStartOf(bytes, from, to);
    }

    static int afterLine(byte[] bytes, int from, int to) {
        int lineFeed = Bytes.indexOfLineFeed(bytes, from, to);
        return lineFeed < 0 ? NEEDS_MORE : lineFeed + 1;
    }
}
