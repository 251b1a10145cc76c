package org.sal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Codecs for the API's own types. */
public final class Codecs {
    public static final Codec<Long> LONG = Codec.of((number, out) -> out.writeLong(number), DataInput::readLong);
    public static final Codec<String> TEXT = Codec.of(Codecs::writeText, Codecs::readText);
    public static final Codec<Value> VALUE = Codec.of(Codecs::writeValue, Codecs::readValue);
    public static final Codec<Key> KEY = Codec.of(Codecs::writeKey, Codecs::readKey);
    public static final Codec<Aggregate> AGGREGATE = Codec.of(
            Codecs::writeAggregate,
            in -> new Aggregate(
                    shared(listOf(TEXT).read(in), in), readKey(in), in.readLong(), in.readLong(), in.readLong()));

    /** A {@link DataInput} that keeps one of all equal texts and lists of fields, so that many results take less memory. */
    public interface Sharing {
        <T> T share(T value);
    }

    private Codecs() {}

    private static <T> T shared(T value, DataInput in) {
        return in instanceof Sharing sharing ? sharing.share(value) : value;
    }

    public static <T> Codec<List<T>> listOf(Codec<T> item) {
        return Codec.of(
                (list, out) -> {
                    out.writeInt(list.size());
                    for (T value : list) {
                        item.write(value, out);
                    }
                },
                in -> {
                    List<T> list = new ArrayList<>();
                    for (int left = in.readInt(); left > 0; left--) {
                        list.add(item.read(in));
                    }
                    return list;
                });
    }

    // DataOutput.writeUTF stops at 65,535 bytes.
    private static void writeText(String text, DataOutput out) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static String readText(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return new String(bytes, UTF_8);
    }

    private static void writeValue(Value value, DataOutput out) throws IOException {
        if (value instanceof Value.Whole whole) {
            out.writeByte('w');
            out.writeLong(whole.number());
        } else if (value instanceof Value.Time time) {
            out.writeByte('t');
            out.writeLong(time.micros());
        } else if (value instanceof Value.Flag flag) {
            out.writeByte('f');
            out.writeBoolean(flag.set());
        } else if (value instanceof Value.Many many) {
            out.writeByte('m');
            listOf(VALUE).write(many.items(), out);
        } else {
            out.writeByte(value instanceof Value.Decimal ? 'd' : 's');
            writeText(value.text(), out);
        }
    }

    private static Value readValue(DataInput in) throws IOException {
        return switch (in.readByte()) {
            case 'w' -> new Value.Whole(in.readLong());
            case 't' -> new Value.Time(in.readLong());
            case 'f' -> new Value.Flag(in.readBoolean());
            case 'm' -> new Value.Many(listOf(VALUE).read(in));
            case 'd' -> new Value.Decimal(new BigDecimal(readText(in)));
            case 's' -> shared(new Value.Text(readText(in)), in);
            default -> throw new IOException("these bytes are not a value");
        };
    }

    private static void writeKey(Key key, DataOutput out) throws IOException {
        out.writeInt(key.size());
        for (int i = 0; i < key.size(); i++) {
            Value value = key.get(i);
            out.writeBoolean(value != null);
            if (value != null) {
                writeValue(value, out);
            }
        }
    }

    private static Key readKey(DataInput in) throws IOException {
        @Nullable Value[] values = new Value[in.readInt()];
        for (int i = 0; i < values.length; i++) {
            if (in.readBoolean()) {
                values[i] = readValue(in);
            }
        }
        return new Key(values);
    }

    private static void writeAggregate(Aggregate aggregate, DataOutput out) throws IOException {
        listOf(TEXT).write(aggregate.fields(), out);
        writeKey(aggregate.key(), out);
        out.writeLong(aggregate.first());
        out.writeLong(aggregate.last());
        out.writeLong(aggregate.count());
    }
}
