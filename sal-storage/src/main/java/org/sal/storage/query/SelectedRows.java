package org.sal.storage.query;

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
final class SelectedRows implements Batch {
    private final Batch batch;

    private final int[] rowInBatch;
    private final long firstTime;
    private final long lastTime;

    SelectedRows(Batch batch, BitSet selected) {
        this.batch = batch;
        rowInBatch = selected.stream().toArray();
        long[] times = Arrays.stream(pick(batch.times()))
                .filter(time -> time != Times.NONE)
                .toArray();
        firstTime = Arrays.stream(times).min().orElse(Times.NONE);
        lastTime = Arrays.stream(times).max().orElse(Times.NONE);
    }

    private long[] pick(long[] numbers) {
        return Arrays.stream(rowInBatch).mapToLong(row -> numbers[row]).toArray();
    }

    @Override
    public int size() {
        return rowInBatch.length;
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
        return batch.origin(rowInBatch[row]);
    }

    @Override
    public long firstTime() {
        return firstTime;
    }

    @Override
    public long lastTime() {
        return lastTime;
    }

    /** Has ids of its own, so that it offers no value that only other rows have. */
    private final class Selected implements Column {
        private final Column whole;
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
            return pick(whole.numbers(otherwise));
        }
    }
}
