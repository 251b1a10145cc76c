package org.sal.storage.folder;

import com.github.luben.zstd.Zstd;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.sal.engine.store.BytesIn;
import org.sal.engine.store.BytesOut;

/** Collects a segment's raw records in compressed blocks, in the order of its rows. */
final class RawRecords {
    private static final int BLOCK_BYTES = 1 << 18;
    private static final int FASTEST_LEVEL = 1;

    /** Records, each after its length, as one zstd frame. */
    @SuppressWarnings("ArrayRecordComponent") // It is never changed or compared.
    record Block(int rows, int plainBytes, byte[] compressed) {
        List<byte[]> records() {
            BytesIn in = new BytesIn(Zstd.decompress(compressed, plainBytes));
            return Stream.generate(in::getBytes).limit(rows).toList();
        }
    }

    private final BytesOut pending = new BytesOut();
    private final List<Block> blocks = new ArrayList<>();
    private int pendingRows;
    private long compressedBytes;

    void add(byte[] bytes, int from, int to) {
        pending.putBytes(bytes, from, to);
        pendingRows++;
        if (pending.size() >= BLOCK_BYTES) {
            endBlock();
        }
    }

    /** Adds some of a block's records, counted from its first. */
    void add(Block block, BitSet kept) {
        if (kept.cardinality() == block.rows && block.plainBytes >= BLOCK_BYTES / 4) {
            endBlock();
            keep(block);
        } else {
            List<byte[]> records = block.records();
            kept.stream().mapToObj(records::get).forEach(record -> add(record, 0, record.length));
        }
    }

    long compressedBytes() {
        return compressedBytes;
    }

    private void endBlock() {
        if (pendingRows > 0) {
            byte[] plain = pending.take();
            keep(new Block(pendingRows, plain.length, Zstd.compress(plain, FASTEST_LEVEL)));
            pendingRows = 0;
        }
    }

    private void keep(Block block) {
        blocks.add(block);
        compressedBytes += block.compressed.length;
    }

    /** Gives the blocks so far, and starts afresh. */
    List<Block> seal() {
        endBlock();
        List<Block> sealed = List.copyOf(blocks);
        blocks.clear();
        compressedBytes = 0;
        return sealed;
    }
}
