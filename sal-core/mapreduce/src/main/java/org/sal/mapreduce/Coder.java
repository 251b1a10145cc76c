package org.sal.mapreduce;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.sal.api.Codec;
import org.sal.api.Codecs;

/** Turns keys, values and results into Hadoop's bytes and back, for one thread. */
final class Coder {
    private final DataOutputBuffer out = new DataOutputBuffer();
    private final DataInputBuffer in;

    private static final class SharingBuffer extends DataInputBuffer implements Codecs.Sharing {
        private final Map<Object, Object> seen = new HashMap<>();

        @Override
        @SuppressWarnings("unchecked") // It equals the value.
        public <T> T share(T value) {
            return (T) seen.computeIfAbsent(value, first -> first);
        }
    }

    private Coder(DataInputBuffer in) {
        this.in = in;
    }

    static Coder forTask() {
        return new Coder(new DataInputBuffer());
    }

    /** The client keeps all that it reads, so it keeps equal values once. */
    static Coder forClient() {
        return new Coder(new SharingBuffer());
    }

    <T> BytesWritable encode(Codec<T> codec, T value) throws IOException {
        codec.write(value, out.reset());
        return new BytesWritable(Arrays.copyOf(out.getData(), out.getLength()));
    }

    <T> T decode(Codec<T> codec, BytesWritable bytes) {
        in.reset(bytes.getBytes(), bytes.getLength());
        try {
            return codec.read(in);
        } catch (IOException mismatch) {
            throw new IllegalStateException("a codec cannot read what it wrote (" + mismatch + ")", mismatch);
        }
    }
}
