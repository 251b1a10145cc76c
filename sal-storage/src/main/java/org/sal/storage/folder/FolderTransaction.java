package org.sal.storage.folder;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.sal.api.Origin;
import org.sal.engine.store.Appender;
import org.sal.engine.store.Transaction;
import org.sal.formats.event.Draft;
import org.sal.formats.event.Stencil;
import org.sal.storage.memory.SealedRows;
import org.sal.storage.memory.SegmentBuilder;

/** Each appender fills a head of its own, which goes to the disk when it is full; only the commit makes it count. */
final class FolderTransaction implements Transaction {
    private static final long MOST_RAW_BYTES = 24 << 20;

    private final FolderWriter folder;
    private final Edit edit;
    private final Map<String, Origin> removedFrom = new HashMap<>();
    private volatile boolean full;

    FolderTransaction(FolderWriter folder) {
        this.folder = folder;
        edit = new Edit(folder);
    }

    @Override
    public Appender appender() {
        return new Head();
    }

    @Override
    public boolean isFull() {
        return full;
    }

    @Override
    public void mark(String key, byte @Nullable [] value) {
        edit.add(new Change.Mark(key, value));
    }

    @Override
    public void removeFrom(Origin first) {
        removedFrom.merge(first.source(), first, BinaryOperator.minBy(Comparator.naturalOrder()));
    }

    @Override
    public void commit() {
        if (removedFrom.isEmpty()) {
            edit.commit();
        } else {
            folder.rearrange(edit, segments -> segments.forEach(this::removeFrom));
        }
        folder.tidy();
    }

    private void removeFrom(StoredSegment segment) {
        boolean any = false;
        boolean all = true;
        for (Map.Entry<String, SegmentIndex.Lines> source :
                segment.index().sources().entrySet()) {
            Origin first = removedFrom.get(source.getKey());
            any |= first != null && first.line() <= source.getValue().last();
            all &= first != null && first.line() < source.getValue().first();
        }
        if (any) {
            // A segment that goes whole is not read, so an import can be removed even where it is damaged.
            BitSet kept = all
                    ? new BitSet()
                    : segment.rowsWhere(origin -> {
                        Origin first = removedFrom.get(origin.source());
                        return first == null || origin.compareTo(first) < 0;
                    });
            if (kept.cardinality() < segment.size()) {
                edit.replace(Map.of(segment, kept));
            }
        }
    }

    @Override
    public void close() {
        edit.close();
    }

    private final class Head implements Appender {
        private final RawRecords raw = new RawRecords();
        private final SegmentBuilder columns =
                new SegmentBuilder(2 * folder.options().segmentRows(), this::sealed);
        private int rows;

        @Override
        public void add(Draft draft, String source, long line, int position) {
            raw.add(draft.rawBytes(), draft.rawFrom(), draft.rawTo());
            rows++;
            columns.add(draft, source, line, position);
        }

        @Override
        public void add(Stencil stencil, Draft draft, String source, long line, int position) {
            raw.add(draft.rawBytes(), draft.rawFrom(), draft.rawTo());
            rows++;
            columns.add(stencil, draft, source, line, position);
        }

        @Override
        public Runnable endChunk() {
            if (rows >= folder.options().segmentRows() || raw.compressedBytes() >= MOST_RAW_BYTES) {
                // Said first, so that the other threads seal their heads while this one does.
                full = true;
                columns.finish();
            }
            return columns.endChunk();
        }

        @Override
        public void finish() {
            columns.finish();
        }

        private void sealed(SealedRows sealed) {
            full = true;
            rows = 0;
            edit.add(sealed, raw.seal());
        }
    }
}
