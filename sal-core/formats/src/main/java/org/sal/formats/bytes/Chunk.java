package org.sal.formats.bytes;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whole records from one input, with their places. A thread keeps one chunk and refills it. */
public final class Chunk {
    /** Small enough to stay in a core's own cache from reading to parsing. */
    private static final int BYTES = 1 << 17;

    /** A record's place. They are reused, like the chunk. */
    public static final class Span {
        public int from;
        public int to;
        public long line;
        public int position;

        /** The year of a date that gives none. */
        public int year;

        /** When the record was written at the latest, if known. It dates a record whose year is 0. */
        public @Nullable Instant written;

        /** See {@link Framer#headerAfter}. */
        public String header = "";

        /** Set if the record is already known to be unreadable. */
        public @Nullable String fault;
    }

    byte[] bytes = new byte[BYTES];
    private final List<Span> spans = new ArrayList<>();
    private int size;
    long offset;

    public byte[] bytes() {
        return bytes;
    }

    /** How many bytes of the input's content lie before this chunk's. */
    public long offset() {
        return offset;
    }

    /** Where in the input's content the last record ends. */
    public long endOfLastRecord() {
        return offset + span(size - 1).to;
    }

    public int size() {
        return size;
    }

    public Span span(int index) {
        return spans.get(index);
    }

    /** Adds a record whose end its transport has marked, after those added since {@link #clear}. False if it is full. */
    public boolean append(byte[] record, int length, long line, int year) {
        int from = size == 0 ? 0 : span(size - 1).to;
        if (size > 0 && from + length > BYTES) {
            return false;
        }
        if (length > bytes.length) {
            bytes = new byte[length];
        }
        System.arraycopy(record, 0, bytes, from, length);
        Span span = add();
        span.from = from;
        span.to = from + length;
        span.line = line;
        span.position = 0;
        span.year = year;
        span.written = null;
        span.header = "";
        span.fault = null;
        return true;
    }

    public void clear() {
        size = 0;
    }

    Span add() {
        if (size == spans.size()) {
            spans.add(new Span());
        }
        return spans.get(size++);
    }
}
