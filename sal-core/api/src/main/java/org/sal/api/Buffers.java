package org.sal.api;

import java.util.List;

/** A kernel's arguments: arrays of bytes, ints or longs, in order. They are shared, not copied. */
public final class Buffers {
    private final List<Object> arrays;

    public Buffers(Object... arrays) {
        this.arrays = List.of(arrays);
        for (Object array : arrays) {
            if (!(array instanceof byte[] || array instanceof int[] || array instanceof long[])) {
                throw new IllegalArgumentException("a buffer is a byte[], an int[] or a long[]");
            }
        }
    }

    public List<Object> arrays() {
        return arrays;
    }

    public byte[] bytes(int index) {
        return (byte[]) arrays.get(index);
    }

    public int[] ints(int index) {
        return (int[]) arrays.get(index);
    }

    public long[] longs(int index) {
        return (long[]) arrays.get(index);
    }
}
