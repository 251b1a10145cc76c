package org.sal.storage.query;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Origin;
import org.sal.api.Times;
import org.sal.api.Value;

/** Some of a batch's rows, as a batch. It copies nothing until a column is read. */
public final class SelectedRows implements Batch {
    private final Batch batch;

    private final BitSet selected;
    private final int size;
    private volatile WeakReference<int @Nullable []> rows = new WeakReference<>(null);
    private volatile @Nullable Span span;

    private record Span(long first, long last) {}

    public SelectedRows(Batch batch, BitSet selected) {
        this.batch = batch;
        this.selected = selected;
        size = selected.cardinality();
    }

    public Batch whole() {
        return batch;
    }

    /** Rows of the whole batch. Do not change it. */
    public BitSet selected() {
        return selected;
    }

    /** Made when needed and dropped when memory is short, as it is 32 times as large as the bits. */
    int[] rowInBatch() {
        int[] known = rows.get();
        if (known == null) {
            known = new int[size];
            for (int row = selected.nextSetBit(0), i = 0; row >= 0; row = selected.nextSetBit(row + 1)) {
                known[i++] = row;
            }
            rows = new WeakReference<>(known);
        }
        return known;
    }

    private Span span() {
        Span known = span;
        if (known == null) {
            java.util.LongSummaryStatistics times =
                    Arrays.stream(times()).filter(time -> time != Times.NONE).summaryStatistics();
            known = times.getCount() == 0 ? new Span(Times.NONE, Times.NONE) : new Span(times.getMin(), times.getMax());
            span = known;
        }
        return known;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Set<String> fields() {
        return batch.fields();
    }

    @Override
    public Column column(String field) {
        return new Selected(batch.column(field));
    }

    @Override
    public Origin origin(int row) {
        return batch.origin(rowInBatch()[row]);
    }

    @Override
    public long firstTime() {
        return span().first;
    }

    @Override
    public long lastTime() {
        return span().last;
    }

    /** Has ids of its own, so that it offers no value that only other rows have. */
    private final class Selected implements Column {
        private final Column whole;
        private final int[] rowInBatch = rowInBatch();
        private int @Nullable [] ids;
        private int[] idInWhole = {};

        Selected(Column whole) {
            this.whole = whole;
        }

        @Override
        public int[] ids() {
            if (ids == null) {
                int[] wholeIds = whole.ids();
                int[] ownPlusOne = new int[whole.distinctValues()];
                int[] kept = new int[ownPlusOne.length];
                int[] own = new int[rowInBatch.length];
                int count = 0;
                for (int row = 0; row < own.length; row++) {
                    int id = wholeIds[rowInBatch[row]];
                    if (id != ABSENT && ownPlusOne[id] == 0) {
                        kept[count] = id;
                        ownPlusOne[id] = ++count;
                    }
                    own[row] = id == ABSENT ? ABSENT : ownPlusOne[id] - 1;
                }
                idInWhole = Arrays.copyOf(kept, count);
                ids = own;
            }
            return ids;
        }

        @Override
        public boolean mayHoldWords() {
            return whole.mayHoldWords();
        }

        @Override
        public int distinctValues() {
            ids();
            return idInWhole.length;
        }

        @Override
        public Value value(int id) {
            ids();
            return whole.value(idInWhole[id]);
        }

        @Override
        public long[] numbers(long otherwise) {
            long[] numbers = whole.numbers(otherwise);
            long[] picked = new long[size];
            Arrays.setAll(picked, row -> numbers[rowInBatch[row]]);
            return picked;
        }

        @Override
        public @Nullable Value at(int row) {
            return whole.at(rowInBatch[row]);
        }
    }
}
