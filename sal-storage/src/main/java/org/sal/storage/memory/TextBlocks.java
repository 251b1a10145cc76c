package org.sal.storage.memory;

import com.github.luben.zstd.Zstd;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Value;
import org.sal.engine.store.BytesIn;
import org.sal.engine.store.BytesOut;
import org.sal.formats.environment.Prefix;
import org.sal.formats.event.Cell;

/** A sealed dictionary. A large one, as mostly unique text gives, lies in compressed blocks that open one by one. */
final class TextBlocks {
    private static final int BLOCK_BYTES = 1 << 17;

    /** Below this, loading the compressor would cost a small job more than it saves. */
    private static final int LEAST_COMPRESSED_BYTES = 1 << 14;

    private static final int FASTEST_LEVEL = 1;

    /** Texts that stand this often on average are worth keeping decoded, and take little beside their rows. */
    private static final int LEAST_REPEATS = 8;

    private final PackedLongs lengths;
    private final byte[][] blocks;
    private final int[] firstIds;
    private final boolean compressed;

    /** Kept while memory allows, since opening and reading them is most of the work of a search by network. */
    private volatile SoftReference<int @Nullable []> addresses = new SoftReference<>(null);

    /** Kept likewise. Threads may race to fill it, and write equal values. */
    private volatile SoftReference<@Nullable Value @Nullable []> decoded = new SoftReference<>(null);

    TextBlocks(Dictionary dictionary) {
        lengths = PackedLongs.of(
                IntStream.range(0, dictionary.size()).map(id -> dictionary.end(id) - dictionary.start(id)));
        compressed = dictionary.usedBytes() >= LEAST_COMPRESSED_BYTES;
        List<byte[]> sealed = new ArrayList<>();
        IntStream.Builder starts = IntStream.builder().add(0);
        for (int id = 0, from = 0; id < dictionary.size(); id++) {
            if (dictionary.end(id) - from >= BLOCK_BYTES || id == dictionary.size() - 1) {
                byte[] block = Arrays.copyOfRange(dictionary.bytes(), from, dictionary.end(id));
                sealed.add(compressed ? Zstd.compress(block, FASTEST_LEVEL) : block);
                starts.add(id + 1);
                from = dictionary.end(id);
            }
        }
        blocks = sealed.toArray(byte[][]::new);
        firstIds = starts.build().toArray();
    }

    TextBlocks(BytesIn in) {
        lengths = PackedLongs.read(in);
        compressed = in.getByte() != 0;
        firstIds = in.getInts();
        blocks = in.getAll(in::getBytes).toArray(byte[][]::new);
    }

    void write(BytesOut out) {
        lengths.write(out);
        out.putByte(compressed ? 1 : 0);
        out.putInts(firstIds);
        out.putAll(Arrays.asList(blocks), out::putBytes);
    }

    int size() {
        return lengths.size();
    }

    long bytes() {
        return Footprint.OBJECT
                + lengths.bytes()
                + 2 * Footprint.array(firstIds.length, 4)
                + Arrays.stream(blocks)
                        .mapToLong(block -> Footprint.array(block.length, 1))
                        .sum();
    }

    Opened open() {
        return new Opened();
    }

    /** Reads entries for one thread, and keeps the blocks that it has opened. */
    final class Opened {
        private final byte[] @Nullable [] plain = new byte[blocks.length][];
        private int[] ends = {};
        private int lastBlock;

        Value value(Cell.Kind kind, int id) {
            int block = open(id);
            return Cell.decode(kind, 0, plain[block], start(block, id), ends[id]);
        }

        /** The text of each id, in a column of so many cells. */
        IntFunction<Value> textsOf(int cells, SharedValues shared) {
            if (size() > cells / LEAST_REPEATS) {
                return id -> value(Cell.Kind.TEXT, id);
            }
            @Nullable Value[] kept = decoded.get();
            @Nullable Value[] values = kept == null ? new Value[size()] : kept;
            if (kept == null) {
                decoded = new SoftReference<>(values);
            }
            return id -> {
                Value value = values[id];
                if (value == null) {
                    value = shared.share(value(Cell.Kind.TEXT, id));
                    values[id] = value;
                }
                return value;
            };
        }

        /** Each entry's bits as an IPv4 address, or 0. */
        int[] asIpv4() {
            int[] bits = addresses.get();
            if (bits == null) {
                bits = new int[size()];
                for (int id = 0; id < bits.length; id++) {
                    int block = open(id);
                    bits[id] = (int) Math.max(0, Prefix.ipv4(plain[block], start(block, id), ends[id]));
                }
                addresses = new SoftReference<>(bits);
            }
            return bits;
        }

        /** Returns the length, or -1 if the entry is longer than the array or not ASCII. */
        int copyAscii(int id, char[] into) {
            int block = open(id);
            byte[] bytes = plain[block];
            int from = start(block, id);
            int length = ends[id] - from;
            if (length > into.length) {
                return -1;
            }
            int bits = 0;
            for (int at = 0; at < length; at++) {
                bits |= bytes[from + at];
                into[at] = (char) bytes[from + at];
            }
            return bits < 0 ? -1 : length;
        }

        /** An entry's id in another dictionary. */
        int copyTo(Dictionary other, int id) {
            int block = open(id);
            return other.idOf(plain[block], start(block, id), ends[id]);
        }

        private int start(int block, int id) {
            return id == firstIds[block] ? 0 : ends[id - 1];
        }

        private int open(int id) {
            if (id < firstIds[lastBlock] || id >= firstIds[lastBlock + 1]) {
                int found = Arrays.binarySearch(firstIds, id);
                lastBlock = found >= 0 ? found : -found - 2;
            }
            if (plain[lastBlock] == null) {
                unpack(lastBlock);
            }
            return lastBlock;
        }

        private void unpack(int block) {
            if (ends.length == 0) {
                ends = lengths.toInts();
            }
            for (int entry = firstIds[block] + 1; entry < firstIds[block + 1]; entry++) {
                ends[entry] += ends[entry - 1];
            }
            plain[block] = compressed ? Zstd.decompress(blocks[block], ends[firstIds[block + 1] - 1]) : blocks[block];
        }
    }
}
