package org.sal.api;

import java.util.List;
import java.util.stream.Stream;

/**
 * A kernel's arguments, in order: arrays of bytes, chars, ints or longs, which OpenCL C calls {@code char}, {@code ushort},
 * {@code int} and {@code long}. They are shared, not copied. It is immutable: each method that adds gives a longer copy.
 */
public final class Buffers {
    /** Which way an argument travels between Java and a device. */
    public enum Role {
        BOTH,
        INPUT,
        OUTPUT,
        SCRATCH
    }

    /** One argument. The array of {@link Role#SCRATCH} is empty, whatever its bytes. */
    public record Argument(Role role, Object array, long bytes) {}

    private final List<Argument> arguments;

    /** Arrays that go to the device and come back. */
    public Buffers(Object... arrays) {
        this(List.of(), described(Role.BOTH, arrays));
    }

    private Buffers(List<Argument> first, Stream<Argument> more) {
        arguments = Stream.concat(first.stream(), more).toList();
    }

    /** Arrays that the kernel only reads. */
    public static Buffers reading(Object... arrays) {
        return new Buffers(List.of(), described(Role.INPUT, arrays));
    }

    /** Adds arrays that only come back. Give new ones, since they start as zeros on a device. */
    public Buffers writing(Object... arrays) {
        return new Buffers(arguments, described(Role.OUTPUT, arrays));
    }

    /** Adds zeroed memory that exists only on the device. The twin does without. */
    public Buffers withScratch(long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("scratch memory cannot have a negative size");
        }
        return new Buffers(arguments, Stream.of(new Argument(Role.SCRATCH, new byte[0], bytes)));
    }

    private static Stream<Argument> described(Role role, Object[] arrays) {
        return Stream.of(arrays).map(array -> new Argument(role, array, bytesOf(array)));
    }

    private static long bytesOf(Object array) {
        if (array instanceof byte[] bytes) {
            return bytes.length;
        }
        if (array instanceof char[] chars) {
            return (long) Character.BYTES * chars.length;
        }
        if (array instanceof int[] ints) {
            return (long) Integer.BYTES * ints.length;
        }
        if (array instanceof long[] longs) {
            return (long) Long.BYTES * longs.length;
        }
        throw new IllegalArgumentException("a buffer is a byte[], a char[], an int[] or a long[]");
    }

    public List<Argument> arguments() {
        return arguments;
    }

    public byte[] bytes(int index) {
        return (byte[]) arguments.get(index).array;
    }

    public char[] chars(int index) {
        return (char[]) arguments.get(index).array;
    }

    public int[] ints(int index) {
        return (int[]) arguments.get(index).array;
    }

    public long[] longs(int index) {
        return (long[]) arguments.get(index).array;
    }
}
