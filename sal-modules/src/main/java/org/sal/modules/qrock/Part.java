package org.sal.modules.qrock;

import org.sal.api.Codec;

/** The events of one slice of time whose required values fall into one bucket. */
record Part(long slice, int bucket) implements Comparable<Part> {
    /** The slice of events that are left out for having no time. */
    static final long TIMELESS = Long.MIN_VALUE;

    static final Codec<Part> CODEC = Codec.of(
            (part, out) -> {
                out.writeLong(part.slice);
                out.writeInt(part.bucket);
            },
            in -> new Part(in.readLong(), in.readInt()));

    @Override
    public int compareTo(Part other) {
        return slice != other.slice ? Long.compare(slice, other.slice) : Integer.compare(bucket, other.bucket);
    }
}
