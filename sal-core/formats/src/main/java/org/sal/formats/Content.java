package org.sal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.io.ByteOrderMark;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Decompressed;
import org.sal.formats.bytes.Encodings;
import org.sal.formats.protobuf.ProtobufFramer;
import org.sal.formats.windows.EvtxAsXml;

/** What an input holds, however it was saved: unpacked and, if it is text, as UTF-8 whose lines end in a line feed. */
public final class Content implements Closeable {
    static final int HEAD_BYTES = 1 << 16;

    private final Decompressed unpacked;
    private final boolean protobuf;
    private final boolean evtx;
    private InputStream bytes = InputStream.nullInputStream();
    private byte[] head = {};
    private boolean recoded;
    private int markBytes;

    public Content(InputStream raw, InputFormat format) throws IOException {
        unpacked = new Decompressed(raw);
        readFrom(unpacked);
        evtx = head.length > 0 && head[0] == 'E' && EvtxAsXml.recognises(head);
        protobuf = format == InputFormat.PROTOBUF
                || ((format == InputFormat.AUTO || format == InputFormat.CEE) && ProtobufFramer.recognises(head));
        if (evtx) {
            recoded = true;
            readFrom(new EvtxAsXml(bytes));
        } else if (!protobuf) {
            Charset charset = Encodings.detect(head);
            if (!charset.equals(UTF_8)) {
                recoded = true;
                readFrom(Encodings.toUtf8(bytes, charset));
            }
            if (Bytes.startsWith(head, 0, head.length, ByteOrderMark.UTF_8.getBytes())) {
                markBytes = ByteOrderMark.UTF_8.length();
                bytes.skipNBytes(markBytes);
                readFrom(bytes);
            }
            if (Encodings.endsLinesWithReturn(head)) {
                recoded = true;
                readFrom(Encodings.returnsAsLineFeeds(bytes));
            }
        }
    }

    private void readFrom(InputStream in) throws IOException {
        PushbackInputStream peekable = new PushbackInputStream(in, HEAD_BYTES);
        head = peekable.readNBytes(HEAD_BYTES);
        peekable.unread(head);
        bytes = peekable;
    }

    public InputStream bytes() {
        return bytes;
    }

    /** Where the content starts in the input, if it lies there byte for byte and more of it cannot change its head. */
    OptionalInt plainStart() {
        return recoded || unpacked.wasPacked() || head.length < HEAD_BYTES
                ? OptionalInt.empty()
                : OptionalInt.of(markBytes);
    }

    byte[] head() {
        return head;
    }

    boolean isProtobuf() {
        return protobuf;
    }

    boolean isEvtx() {
        return evtx && !protobuf;
    }

    public Optional<String> damage() {
        return Optional.ofNullable(unpacked.damage());
    }

    @Override
    public void close() throws IOException {
        unpacked.close();
    }
}
