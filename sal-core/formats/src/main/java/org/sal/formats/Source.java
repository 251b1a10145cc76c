package org.sal.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.sal.api.SalException;
import org.sal.formats.bytes.Archives;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.bytes.ChunkCutter;
import org.sal.formats.bytes.Framer;
import org.sal.formats.time.YearTracker;

/** One opened input: its compression, encoding and syntax are known, and it gives chunks of records in order. */
public final class Source implements Closeable {

    private final String name;
    private final ReadOptions options;
    private final Closeable input;
    private final Supplier<Optional<String>> damage;
    private final OptionalInt plainStart;
    private final boolean evtx;
    private final Syntax syntax;
    private final String header;
    private final ChunkCutter cutter;

    /** Where a source has stopped, and all that is needed to read on from there. */
    public static final class Bookmark {
        private final Syntax syntax;
        private final String header;
        private final ChunkCutter cutter;
        private final int start;

        private Bookmark(Source source, int start) {
            syntax = source.syntax;
            header = source.header;
            cutter = new ChunkCutter(source.cutter, InputStream.nullInputStream(), ChunkCutter.Tap.NONE);
            this.start = start;
        }

        /** In the input as it is stored. */
        public long offset() {
            return start + cutter.offset();
        }
    }

    /**
     * Looks at the beginning of an input. Throws a {@link SalException} if it is nothing that we can read.
     *
     * @param written when the input was last written, which dates records that give no year
     */
    public Source(String name, InputStream raw, Instant written, ReadOptions options, ChunkCutter.Tap tap)
            throws IOException {
        this.name = name;
        this.options = options;
        Content content = new Content(raw, options.format());
        if (Archives.startsAsOne(content.head())) {
            throw new SalException("it is a zip or tar archive; unpack it first.");
        }
        input = content;
        evtx = content.isEvtx();
        damage = content::damage;
        plainStart = content.plainStart();
        syntax = content.isProtobuf()
                ? Syntax.PROTOBUF
                : content.isEvtx()
                        ? Syntax.evtx()
                        : new SyntaxDetector(content.head(), options.conventions()).detect(options.format());
        cutter = new ChunkCutter(
                content.bytes(),
                syntax.framer(),
                syntax.headerLines() + 1L,
                new YearTracker(options.year(), written),
                () -> content.damage().isPresent(),
                tap);
        int headerBytes = lengthOfLines(content.head(), syntax.headerLines());
        header = new String(content.head(), 0, headerBytes, ISO_8859_1);
        cutter.skipHeader(headerBytes);
    }

    /** Reads on. The stream starts at the bookmark's offset. */
    public Source(String name, InputStream rest, Bookmark from, ReadOptions options, ChunkCutter.Tap tap) {
        this.name = name;
        this.options = options;
        input = rest;
        evtx = false;
        damage = Optional::empty;
        plainStart = OptionalInt.of(from.start);
        syntax = from.syntax;
        header = from.header;
        cutter = new ChunkCutter(from.cutter, rest, tap);
    }

    /** For an input that is still being written: a last record is left out unless it is seen to end. */
    public void expectMore() {
        cutter.expectMore();
    }

    /** At the end, whether something was left out for that reason. */
    public boolean holdsBack() {
        return cutter.holdsBack();
    }

    /** An input that is short, packed or not in UTF-8 has none, and must be read from its start again. */
    public Optional<Bookmark> bookmark() {
        return plainStart.isPresent() ? Optional.of(new Bookmark(this, plainStart.getAsInt())) : Optional.empty();
    }

    /** Whether reading may go on from its {@link #bookmark} at the start of any line, but for line numbers and years. */
    public boolean splitsAtAnyLine() {
        return plainStart.isPresent() && syntax.equals(Syntax.LINES);
    }

    private static int lengthOfLines(byte[] head, int lines) {
        int at = 0;
        for (int line = 0; line < lines; line++) {
            at = Framer.afterLine(head, at, head.length);
            if (at == Framer.NEEDS_MORE && head.length == Content.HEAD_BYTES) {
                throw new SalException(
                        "its header does not end within " + Content.HEAD_BYTES / 1024 + " KiB, which is the limit.");
            }
            if (at == Framer.NEEDS_MORE) {
                return head.length;
            }
        }
        return at;
    }

    public String name() {
        return name;
    }

    /** The lines at the top that are no records, a character for each byte. */
    public String header() {
        return header;
    }

    /** Whether it is a Windows log, whose records have ids. */
    public boolean isEvtx() {
        return evtx;
    }

    /** How many bytes of the content are cut. */
    public long offset() {
        return cutter.offset();
    }

    /** Fills the chunk with the next records, or returns false at the end. One thread at a time may call it. */
    public boolean next(Chunk chunk) throws IOException {
        return cutter.next(chunk);
    }

    /** Why the input ended early, if it did. */
    public Optional<String> damage() {
        return damage.get();
    }

    ReadOptions options() {
        return options;
    }

    Syntax syntax() {
        return syntax;
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
