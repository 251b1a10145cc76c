package org.sal.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads what {@link BytesOut} wrote. It trusts the bytes, so check their checksum first. */
public final class BytesIn {
    private final ByteBuffer buffer;

    public BytesIn(byte[] bytes) {
        buffer = ByteBuffer.wrap(bytes);
    }

    public boolean hasMore() {
        return buffer.hasRemaining();
    }

    public int getByte() {
        return buffer.get();
    }

    public int getInt() {
        return buffer.getInt();
    }

    public long getLong() {
        return buffer.getLong();
    }

    public int[] getInts() {
        int[] numbers = new int[getInt()];
        buffer.asIntBuffer().get(numbers);
        buffer.position(buffer.position() + numbers.length * Integer.BYTES);
        return numbers;
    }

    public long[] getLongs() {
        long[] numbers = new long[getInt()];
        buffer.asLongBuffer().get(numbers);
        buffer.position(buffer.position() + numbers.length * Long.BYTES);
        return numbers;
    }

    public byte[] getBytes() {
        byte[] bytes = new byte[getInt()];
        buffer.get(bytes);
        return bytes;
    }

    public String getText() {
        return new String(getBytes(), UTF_8);
    }

    public <T> List<T> getAll(Supplier<T> get) {
        List<T> items = new ArrayList<>();
        for (int left = getInt(); left > 0; left--) {
            items.add(get.get());
        }
        return items;
    }
}
