package org.sal.engine.backends;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;

/** Numbers, text and arrays between SAL and its kernel process, in this machine's byte order. */
public final class Wire implements Closeable {
    private static final int BUFFER_BYTES = 1 << 18;
    private static final int GLANCE_MILLIS = 100;

    private final ByteBuffer in = newBuffer().flip();
    private final ByteBuffer out = newBuffer();
    private final SocketChannel channel;
    private final Selector selector;
    private final SelectionKey key;
    private Runnable whileWaiting = () -> {};

    /** Takes or fills the part of a long transfer that starts at an offset. */
    public interface Piece {
        void at(long offset, ByteBuffer bytes);
    }

    public Wire(SocketChannel channel) throws IOException {
        this.channel = channel;
        selector = Selector.open();
        key = channel.configureBlocking(false).register(selector, 0);
    }

    private static ByteBuffer newBuffer() {
        return ByteBuffer.allocateDirect(BUFFER_BYTES).order(ByteOrder.nativeOrder());
    }

    /** It is called now and then, and may end the wait by throwing. */
    void whileWaiting(Runnable check) {
        whileWaiting = check;
    }

    public void putLong(long number) throws IOException {
        if (out.remaining() < Long.BYTES) {
            flush();
        }
        out.putLong(number);
    }

    public long getLong() throws IOException {
        fill(Long.BYTES);
        return in.getLong();
    }

    public void putText(String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        putLong(bytes.length);
        putArray(bytes, bytes.length);
    }

    public String getText() throws IOException {
        byte[] bytes = new byte[(int) getLong()];
        getArray(bytes, bytes.length);
        return new String(bytes, UTF_8);
    }

    void putArray(Object array, long bytes) throws IOException {
        put(bytes, (offset, piece) -> {
            long width = bytes / Array.getLength(array);
            int from = (int) (offset / width);
            int count = (int) (piece.remaining() / width);
            if (array instanceof long[] longs) {
                piece.asLongBuffer().put(longs, from, count);
            } else if (array instanceof int[] ints) {
                piece.asIntBuffer().put(ints, from, count);
            } else if (array instanceof char[] chars) {
                piece.asCharBuffer().put(chars, from, count);
            } else {
                piece.put((byte[]) array, from, count);
            }
        });
    }

    void getArray(Object array, long bytes) throws IOException {
        get(bytes, (offset, piece) -> {
            long width = bytes / Array.getLength(array);
            int from = (int) (offset / width);
            int count = (int) (piece.remaining() / width);
            if (array instanceof long[] longs) {
                piece.asLongBuffer().get(longs, from, count);
            } else if (array instanceof int[] ints) {
                piece.asIntBuffer().get(ints, from, count);
            } else if (array instanceof char[] chars) {
                piece.asCharBuffer().get(chars, from, count);
            } else {
                piece.get((byte[]) array, from, count);
            }
        });
    }

    /** Each piece but the last is the whole buffer, so no number is cut in two. */
    public void put(long bytes, Piece filler) throws IOException {
        for (long offset = 0; offset < bytes; offset += BUFFER_BYTES) {
            int length = (int) Math.min(BUFFER_BYTES, bytes - offset);
            if (out.remaining() < length) {
                flush();
            }
            filler.at(offset, out.slice(out.position(), length).order(out.order()));
            out.position(out.position() + length);
        }
    }

    public void get(long bytes, Piece taker) throws IOException {
        for (long offset = 0; offset < bytes; offset += BUFFER_BYTES) {
            int length = (int) Math.min(BUFFER_BYTES, bytes - offset);
            fill(length);
            taker.at(offset, in.slice(in.position(), length).order(in.order()));
            in.position(in.position() + length);
        }
    }

    public void flush() throws IOException {
        for (out.flip(); out.hasRemaining(); ) {
            if (channel.write(out) == 0) {
                await(SelectionKey.OP_WRITE);
            }
        }
        out.clear();
    }

    private void fill(int bytes) throws IOException {
        if (in.remaining() >= bytes) {
            return;
        }
        for (in.compact(); in.position() < bytes; ) {
            int read = channel.read(in);
            if (read < 0) {
                throw new EOFException();
            }
            if (read == 0) {
                await(SelectionKey.OP_READ);
            }
        }
        in.flip();
    }

    private void await(int operation) throws IOException {
        whileWaiting.run();
        key.interestOps(operation);
        selector.select(ready -> {}, GLANCE_MILLIS);
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            selector.close();
        }
    }
}
