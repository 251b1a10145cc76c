package org.sal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.Optional;
import org.sal.api.SalException;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.bytes.ChunkCutter;
import org.sal.formats.bytes.Decompressed;
import org.sal.formats.bytes.Encodings;
import org.sal.formats.bytes.Framer;
import org.sal.formats.protobuf.ProtobufFramer;
import org.sal.formats.time.YearTracker;

/** One opened input: its compression, encoding and syntax are known, and it gives chunks of records in order. */
public final class Source implements Closeable {
    private static final int HEAD_BYTES = 1 << 16;

    private final String name;
    private final Decompressed bytes;
    private final Syntax syntax;
    private final ChunkCutter cutter;

    /**
     * Looks at the beginning of an input. Throws a {@link SalException} if it is nothing that we can read.
     *
     * @param written when the input was last written, which dates records that give no year
     */
    public Source(String name, InputStream raw, Instant written, ReadOptions options) throws IOException {
        this.name = name;
        bytes = new Decompressed(raw);
        java.io.PushbackInputStream in = peekable(bytes);
        byte[] head = peek(in);
        if (options.format() == InputFormat.PROTOBUF
                || ((options.format() == InputFormat.AUTO || options.format() == InputFormat.CEE)
                        && ProtobufFramer.recognises(head))) {
            syntax = Syntax.PROTOBUF;
        } else {
            Charset charset = Encodings.detect(head);
            if (!charset.equals(UTF_8)) {
                in = peekable(Encodings.toUtf8(in, charset));
                head = peek(in);
            }
            if (Encodings.endsLinesWithReturn(head)) {
                in = peekable(Encodings.returnsAsLineFeeds(in));
                head = peek(in);
            }
            syntax = new SyntaxDetector(head).detect(options.format());
        }
        in.skipNBytes(lengthOfLines(head, syntax.headerLines()));
        cutter = new ChunkCutter(
                in,
                syntax.framer(),
                syntax.headerLines() + 1L,
                new YearTracker(options.year(), written),
                () -> bytes.damage() != null);
    }

    private static java.io.PushbackInputStream peekable(InputStream in) {
        return new java.io.PushbackInputStream(in, HEAD_BYTES);
    }

    private static byte[] peek(java.io.PushbackInputStream in) throws IOException {
        byte[] head = in.readNBytes(HEAD_BYTES);
        in.unread(head);
        return head;
    }

    private static int lengthOfLines(byte[] head, int lines) {
        int at = 0;
        for (int line = 0; line < lines; line++) {
            at = Framer.afterLine(head, at, head.length);
            if (at == Framer.NEEDS_MORE && head.length == HEAD_BYTES) {
                throw new SalException(
                        "its header does not end within " + HEAD_BYTES / 1024 + " KiB, which is the limit.");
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

    /** Fills the chunk with the next records, or returns false at the end. One thread at a time may call it. */
    public boolean next(Chunk chunk) throws IOException {
        return cutter.next(chunk);
    }

    /** Why the input ended early, if it did. */
    public Optional<String> damage() {
        return Optional.ofNullable(bytes.damage());
    }

    Syntax syntax() {
        return syntax;
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
