package org.sal.storage.folder;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Batch;
import org.sal.api.Origin;
import org.sal.api.Words;
import org.sal.engine.FileErrors;
import org.sal.engine.store.BytesIn;
import org.sal.engine.store.StoreException;
import org.sal.storage.memory.EncodedColumn;
import org.sal.storage.memory.Origins;
import org.sal.storage.memory.Segment;

/** A segment in a file or in the log. A part is read and checked when it is asked for, and kept while the budget allows. */
final class StoredSegment implements Segment.Parts {
    private final Change.Add entry;
    private final SegmentIndex index;
    private final Disk disk;
    private final PartCache cache;
    private final Segment batch;
    /** Origins are asked for row by row, so they stay within reach even if the budget has no room for them. */
    private volatile WeakReference<@Nullable Origins> lastOrigins = new WeakReference<>(null);

    StoredSegment(Change.Add entry, Disk disk, PartCache cache) {
        this.entry = entry;
        this.index = entry.index();
        this.disk = disk;
        this.cache = cache;
        batch = new Segment(this, cache.values());
    }

    Change.Add entry() {
        return entry;
    }

    SegmentIndex index() {
        return index;
    }

    Batch batch() {
        return batch;
    }

    BitSet allRows() {
        BitSet rows = new BitSet(size());
        rows.set(0, size());
        return rows;
    }

    BitSet rowsWhere(Predicate<Origin> test) {
        Origins origins = origins();
        BitSet rows = new BitSet(size());
        IntStream.range(0, size()).filter(row -> test.test(origins.of(row))).forEach(rows::set);
        return rows;
    }

    @Override
    public int size() {
        return index.rows();
    }

    @Override
    public long firstTime() {
        return index.firstTime();
    }

    @Override
    public long lastTime() {
        return index.lastTime();
    }

    @Override
    public Set<String> fields() {
        return index.columns().keySet();
    }

    @Override
    public EncodedColumn column(String field) {
        SegmentIndex.Part part = requireNonNull(index.columns().get(field));
        return cache.column(index.id(), part, () -> EncodedColumn.read(new BytesIn(read(part))));
    }

    @Override
    public Origins origins() {
        Origins origins = lastOrigins.get();
        if (origins == null) {
            origins =
                    cache.origins(index.id(), index.origins(), () -> Origins.read(new BytesIn(read(index.origins()))));
            lastOrigins = new WeakReference<>(origins);
        }
        return origins;
    }

    /** Gives each block that holds a wanted row's record, with those rows counted from the block's first. */
    void rawBlocks(BitSet rows, BiConsumer<RawRecords.Block, BitSet> consumer) {
        int first = 0;
        for (SegmentIndex.RawBlock block : index.raw()) {
            BitSet inBlock = rows.get(first, first + block.rows());
            if (!inBlock.isEmpty()) {
                consumer.accept(new RawRecords.Block(block.rows(), block.plainBytes(), read(block.part())), inBlock);
            }
            first += block.rows();
        }
    }

    byte[] read(SegmentIndex.Part part) {
        byte[] bytes = read(part.offset(), part.length());
        if (FileHeader.checksum(bytes, 0, bytes.length) != part.checksum()) {
            throw damaged("the part at byte " + Words.number(part.offset()) + " does not match its checksum");
        }
        return bytes;
    }

    /** All of its bytes, every one of them checked. */
    List<byte[]> readWhole() {
        List<byte[]> parts = new ArrayList<>(List.of(read(0, FileHeader.BYTES)));
        if (!FileHeader.SEGMENT.starts(parts.get(0), disk, entry.fileName())) {
            throw damaged("its header is not as it was written");
        }
        parts.add(read(index.origins()));
        index.columns().values().forEach(part -> parts.add(read(part)));
        index.raw().forEach(block -> parts.add(read(block.part())));
        byte[] end = index.withTrailer();
        if (!Arrays.equals(end, read(entry.length() - end.length, end.length))) {
            throw damaged("its index is not as it was written");
        }
        parts.add(end);
        return parts;
    }

    void requireLength(Map<String, Long> files) {
        Long length = files.get(entry.fileName());
        if (entry.isFile() && (length == null || length != entry.length())) {
            throw damaged(
                    length == null
                            ? "it is missing"
                            : "it has " + Words.count(length, "byte") + " instead of " + Words.number(entry.length()));
        }
    }

    private byte[] read(int offset, int length) {
        byte[] inLog = entry.bytes();
        try {
            return inLog == null
                    ? disk.read(entry.fileName(), offset, length)
                    : Arrays.copyOfRange(inLog, offset, offset + length);
        } catch (NoSuchFileException missing) {
            throw damaged("it is missing");
        } catch (EOFException cutOff) {
            throw damaged("it is cut off");
        } catch (IOException failed) {
            // A bad sector; any other cause, such as a lack of rights, says nothing about the file.
            throw FileErrors.cause(failed).contains("nput/output error")
                    ? damaged("the disk cannot read it")
                    : Faults.cannot("read", disk, failed);
        }
    }

    private StoreException damaged(String what) {
        return Faults.damaged(disk, entry.fileName(), new Faults.Damage(what));
    }
}
