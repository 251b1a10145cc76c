package org.sal.api;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Turns a value into bytes and back. {@link Codecs} has the common ones. */
public interface Codec<T> {
    void write(T value, DataOutput out) throws IOException;

    T read(DataInput in) throws IOException;

    /** One half of a codec. */
    interface Encoder<T> {
        void write(T value, DataOutput out) throws IOException;
    }

    /** The other half. */
    interface Decoder<T> {
        T read(DataInput in) throws IOException;
    }

    static <T> Codec<T> of(Encoder<T> encoder, Decoder<T> decoder) {
        return new Codec<>() {
            @Override
            public void write(T value, DataOutput out) throws IOException {
                encoder.write(value, out);
            }

            @Override
            public T read(DataInput in) throws IOException {
                return decoder.read(in);
            }
        };
    }
}
