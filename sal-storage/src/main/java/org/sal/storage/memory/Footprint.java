package org.sal.storage.memory;

/** What objects take on a 64-bit JVM with compressed references, for the store's account of its memory. */
final class Footprint {
    /** An object of a few fields. */
    static final int OBJECT = 32;

    private static final int ARRAY_HEADER = 16;

    private Footprint() {}

    static long array(long length, int bytesPerItem) {
        return (ARRAY_HEADER + length * bytesPerItem + 7) & -8L;
    }
}
