package org.sal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Optional;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Decompressed;
import org.sal.formats.bytes.Encodings;
import org.sal.formats.protobuf.ProtobufFramer;

/** What an input holds, however it was saved: unpacked and, if it is text, as UTF-8 whose lines end in a line feed. */
public final class Content implements Closeable {
    static final int HEAD_BYTES = 1 << 16;

    private final Decompressed unpacked;
    private final boolean protobuf;
    private InputStream bytes = InputStream.nullInputStream();
    private byte[] head = {};

    public Content(InputStream raw, InputFormat format) throws IOException {
        unpacked = new Decompressed(raw);
        readFrom(unpacked);
        protobuf = format == InputFormat.PROTOBUF
                || ((format == InputFormat.AUTO || format == InputFormat.CEE) && ProtobufFramer.recognises(head));
        if (!protobuf) {
            Charset charset = Encodings.detect(head);
            if (!charset.equals(UTF_8)) {
                readFrom(Encodings.toUtf8(bytes, charset));
            }
            if (Bytes.startsWith(head, 0, head.length, org.apache.commons.io.ByteOrderMark.UTF_8.getBytes())) {
                bytes.skipNBytes(org.apache.commons.io.ByteOrderMark.UTF_8.length());
                readFrom(bytes);
            }
            if (Encodings.endsLinesWithReturn(head)) {
                readFrom(Encodings.returnsAsLineFeeds(bytes));
            }
        }
    }

    private void readFrom(InputStream in) throws IOException {
        java.io.PushbackInputStream peekable = new java.io.PushbackInputStream(in, HEAD_BYTES);
        head = peekable.readNBytes(HEAD_BYTES);
        peekable.unread(head);
        bytes = peekable;
    }

    public InputStream bytes() {
        return bytes;
    }

    byte[] head() {
        return head;
    }

    boolean isProtobuf() {
        return protobuf;
    }

    Optional<String> damage() {
        return Optional.ofNullable(unpacked.damage());
    }

    @Override
    public void close() throws IOException {
        unpacked.close();
    }
}
