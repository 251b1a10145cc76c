package org.sal.formats.bytes;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.sal.formats.event.Limits;
import org.sal.formats.time.YearTracker;

/**
 * Cuts a stream into chunks of whole records and numbers their lines. This is the only part of reading that goes in
 * order, so it also follows the year through dates that give none.
 */
public final class ChunkCutter {
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final byte END_OF_FILE_MARK = 0x1A;
    private static final int SHOWN_OF_A_LONG_RECORD = 1000;

    private final InputStream in;
    private final Framer framer;
    private final YearTracker years;
    private final BooleanSupplier endedEarly;
    private final Tap tap;
    private long offset;
    private byte[] carried = {};
    private boolean atEnd;
    private boolean mayGrow;
    private boolean skipping;
    private long line;
    private long lineOfLastRecord;
    private int position;
    private String header = "";

    /** Sees every byte of the content once and in order, as it is cut. */
    public interface Tap {
        Tap NONE = (chunk, length) -> {};

        /** The chunk's first {@code length} bytes are the next. They may hold no record. */
        void passed(Chunk chunk, int length);
    }

    public ChunkCutter(
            InputStream in, Framer framer, long firstLine, YearTracker years, BooleanSupplier endedEarly, Tap tap) {
        this.tap = tap;
        this.in = in;
        this.framer = framer;
        this.line = firstLine;
        this.years = years;
        this.endedEarly = endedEarly;
    }

    /** Goes on where another has stopped. The stream starts at that one's offset. */
    public ChunkCutter(ChunkCutter stopped, InputStream rest, Tap tap) {
        this(rest, stopped.framer, stopped.line, stopped.years.copy(), () -> false, tap);
        offset = stopped.offset;
        skipping = stopped.skipping;
        lineOfLastRecord = stopped.lineOfLastRecord;
        position = stopped.position;
        header = stopped.header;
    }

    /** Leaves a last record uncut unless it is seen to end. */
    public void expectMore() {
        mayGrow = true;
    }

    /** At the end, whether bytes are left uncut. */
    public boolean holdsBack() {
        return carried.length > 0;
    }

    public long offset() {
        return offset;
    }

    /** Passes over bytes at the top that are no records. */
    public void skipHeader(int length) throws IOException {
        if (length > 0) {
            Chunk top = new Chunk();
            offset = in.readNBytes(top.bytes, 0, length);
            tap.passed(top, length);
        }
    }

    /** Fills the chunk with one or more records, or returns false at the end. */
    public boolean next(Chunk chunk) throws IOException {
        chunk.clear();
        while (chunk.size() == 0 && !(atEnd && (mayGrow || carried.length == 0))) {
            int filled = fill(chunk);
            int used = cut(chunk, skipping ? skip(chunk.bytes, filled) : 0, filled);
            carried = Arrays.copyOfRange(chunk.bytes, used, filled);
            chunk.offset = offset;
            offset += used;
            tap.passed(chunk, used);
        }
        return chunk.size() > 0;
    }

    private int fill(Chunk chunk) throws IOException {
        if (chunk.bytes.length < 2 * carried.length) {
            chunk.bytes = new byte[2 * carried.length];
        }
        System.arraycopy(carried, 0, chunk.bytes, 0, carried.length);
        int wanted = chunk.bytes.length - carried.length;
        int read = atEnd ? 0 : in.readNBytes(chunk.bytes, carried.length, wanted);
        atEnd = read < wanted;
        return carried.length + read;
    }

    private int skip(byte[] bytes, int filled) {
        int resume = framer.resume(bytes, 0, filled);
        skipping = resume == Framer.NEEDS_MORE;
        int end = skipping ? filled : resume;
        line += Bytes.count(bytes, 0, end, '\n');
        return end;
    }

    private int cut(Chunk chunk, int from, int filled) {
        byte[] bytes = chunk.bytes;
        boolean last = atEnd && !mayGrow;
        int at = skipMarks(bytes, from, filled);
        while (at < filled) {
            int end = framer.endOfPiece(bytes, at, filled, last);
            String fault = null;
            if (end == Framer.NEEDS_MORE) {
                if (!last && filled - at <= Limits.RECORD_BYTES) {
                    break;
                }
                end = filled;
                skipping = !last;
                // What is left of a cut line may well parse, with half a port number.
                fault = last && endedEarly.getAsBoolean() ? "the file ends inside this record" : null;
            }
            addIfRecord(chunk, at, end, fault);
            line += skipping ? Bytes.count(bytes, at, end, '\n') : framer.linesIn(bytes, at, end);
            at = skipMarks(bytes, end, filled);
        }
        return at;
    }

    /** Joined files have byte order marks inside them, and a log truncated under its writer has zeros. */
    private int skipMarks(byte[] bytes, int from, int to) {
        int at = from;
        while (framer.isText() && at < to) {
            if (bytes[at] == 0 || bytes[at] == END_OF_FILE_MARK) {
                at++;
            } else if (bytes[at] == BYTE_ORDER_MARK[0] && Bytes.startsWith(bytes, at, to, BYTE_ORDER_MARK)) {
                at += BYTE_ORDER_MARK.length;
            } else {
                break;
            }
        }
        return at;
    }

    private void addIfRecord(Chunk chunk, int from, int to, @Nullable String fault) {
        byte[] bytes = chunk.bytes;
        int end = to;
        if (framer.isText()) {
            while (end > from
                    && (bytes[end - 1] == '\n'
                            || bytes[end - 1] == '\r'
                            || bytes[end - 1] == 0
                            || bytes[end - 1] == END_OF_FILE_MARK)) {
                end--;
            }
            if (Bytes.skipSpace(bytes, from, end) == end) {
                return;
            }
        }
        if (!framer.isRecord(bytes, from, end)) {
            header = framer.headerAfter(header, bytes, from, end);
            return;
        }
        boolean tooLong = skipping || end - from > Limits.RECORD_BYTES;
        position = line == lineOfLastRecord ? position + 1 : 0;
        lineOfLastRecord = line;
        Chunk.Span span = chunk.add();
        span.from = from;
        span.to = tooLong ? Math.min(end, from + SHOWN_OF_A_LONG_RECORD) : end;
        span.line = line;
        span.position = position;
        span.year = years.advance(framer.yearlessDay(bytes, from, end));
        // Storing a reference costs the collector's bookkeeping, and these seldom change.
        if (!years.written().equals(span.written) || !header.equals(span.header)) {
            span.written = years.written();
            span.header = header;
        }
        span.fault = tooLong
                ? "the record is longer than " + (Limits.RECORD_BYTES >> 20) + " MiB, which is the limit"
                : fault;
    }
}
