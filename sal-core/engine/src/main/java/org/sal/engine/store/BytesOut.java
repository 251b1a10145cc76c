package org.sal.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.function.Consumer;

/** Writes what is stored: big-endian numbers, and arrays and UTF-8 text after their length. {@link BytesIn} reads it. */
public final class BytesOut {
    private ByteBuffer buffer = ByteBuffer.allocate(256);

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(Math.max(2 * buffer.capacity(), buffer.position() + bytes))
                    .put(buffer.flip());
        }
        return buffer;
    }

    public void putByte(int number) {
        room(1).put((byte) number);
    }

    public void putInt(int number) {
        room(Integer.BYTES).putInt(number);
    }

    public void putLong(long number) {
        room(Long.BYTES).putLong(number);
    }

    public void putInts(int[] numbers) {
        putInt(numbers.length);
        room(numbers.length * Integer.BYTES).asIntBuffer().put(numbers);
        buffer.position(size() + numbers.length * Integer.BYTES);
    }

    public void putLongs(long[] numbers) {
        putInt(numbers.length);
        room(numbers.length * Long.BYTES).asLongBuffer().put(numbers);
        buffer.position(size() + numbers.length * Long.BYTES);
    }

    public void putBytes(byte[] bytes) {
        putBytes(bytes, 0, bytes.length);
    }

    public void putBytes(byte[] bytes, int from, int to) {
        room(Integer.BYTES + to - from).putInt(to - from).put(bytes, from, to - from);
    }

    /** Without a length. */
    public void append(byte[] bytes) {
        room(bytes.length).put(bytes);
    }

    public void putText(String text) {
        putBytes(text.getBytes(UTF_8));
    }

    public <T> void putAll(Collection<T> items, Consumer<T> put) {
        putInt(items.size());
        items.forEach(put);
    }

    public int size() {
        return buffer.position();
    }

    /** Gives the bytes so far, and starts afresh. */
    public byte[] take() {
        byte[] bytes = new byte[size()];
        buffer.flip().get(bytes).clear();
        return bytes;
    }
}
