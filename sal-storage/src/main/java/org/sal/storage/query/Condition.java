package org.sal.storage.query;

import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Times;
import org.sal.api.Value;

/** A query's tree. Each part looks only at rows that can still matter, and decodes nothing if there are none. */
sealed interface Condition {
    /** Those of the candidate rows that match, as a new set. */
    BitSet among(Batch batch, BitSet candidates);

    record All(List<Condition> parts) implements Condition {
        @Override
        public BitSet among(Batch batch, BitSet candidates) {
            BitSet left = (BitSet) candidates.clone();
            for (int i = 0; i < parts.size() && !left.isEmpty(); i++) {
                left = parts.get(i).among(batch, left);
            }
            return left;
        }
    }

    record Any(List<Condition> parts) implements Condition {
        @Override
        public BitSet among(Batch batch, BitSet candidates) {
            BitSet left = (BitSet) candidates.clone();
            for (int i = 0; i < parts.size() && !left.isEmpty(); i++) {
                left.andNot(parts.get(i).among(batch, left));
            }
            left.xor(candidates);
            return left;
        }
    }

    record Not(Condition part) implements Condition {
        @Override
        public BitSet among(Batch batch, BitSet candidates) {
            BitSet rows = part.among(batch, candidates);
            rows.xor(candidates);
            return rows;
        }
    }

    /** Some item of some of the chosen fields passes a test, which sees each distinct value once. */
    record HasValue(Predicate<String> fields, Predicate<Value> test) implements Condition {
        @Override
        public BitSet among(Batch batch, BitSet candidates) {
            BitSet rows = new BitSet(batch.size());
            batch.fields().stream().filter(fields).forEach(field -> mark(batch.column(field), candidates, rows));
            return rows;
        }

        private void mark(Column column, BitSet candidates, BitSet rows) {
            int[] ids = column.ids();
            BitSet tested = new BitSet();
            BitSet passed = new BitSet();
            for (int row = candidates.nextSetBit(0); row >= 0; row = candidates.nextSetBit(row + 1)) {
                int id = ids[row];
                if (id != Column.ABSENT && !tested.get(id)) {
                    tested.set(id);
                    passed.set(id, column.value(id).items().stream().anyMatch(test));
                }
                if (id != Column.ABSENT && passed.get(id)) {
                    rows.set(row);
                }
            }
        }
    }

    /** The event's time lies from first to last. A batch that lies outside is not decoded. */
    record During(long first, long last) implements Condition {
        @Override
        public BitSet among(Batch batch, BitSet candidates) {
            BitSet rows = new BitSet();
            if (batch.lastTime() != Times.NONE && batch.lastTime() >= first && batch.firstTime() <= last) {
                long[] times = batch.times();
                candidates.stream()
                        .filter(row -> times[row] != Times.NONE && times[row] >= first && times[row] <= last)
                        .forEach(rows::set);
            }
            return rows;
        }
    }
}
