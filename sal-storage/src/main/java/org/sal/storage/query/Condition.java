package org.sal.storage.query;

import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Fields;
import org.sal.api.Origin;
import org.sal.api.Times;
import org.sal.storage.memory.NumberRange;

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
    record HasValue(Predicate<String> fields, Predicate<Column> columns, ValueTest test) implements Condition {
        HasValue(Predicate<String> fields, ValueTest test) {
            this(fields, column -> true, test);
        }

        @Override
        public BitSet among(Batch batch, BitSet candidates) {
            long[] wanted = candidates.toLongArray();
            long[] passed = new long[wanted.length];
            batch.fields().stream()
                    .filter(fields)
                    .map(batch::column)
                    .filter(columns)
                    .forEach(column -> test.mark(column, batch.size(), wanted, passed));
            return BitSet.valueOf(passed);
        }
    }

    record From(Predicate<Origin> wanted) implements Condition {
        @Override
        public BitSet among(Batch batch, BitSet candidates) {
            BitSet rows = new BitSet();
            candidates.stream().filter(row -> wanted.test(batch.origin(row))).forEach(rows::set);
            return rows;
        }
    }

    /** The event's time lies from first to last. A batch that lies outside is not decoded. */
    record During(long first, long last) implements Condition {
        @Override
        public BitSet among(Batch batch, BitSet candidates) {
            BitSet rows = new BitSet();
            if (batch.lastTime() != Times.NONE && batch.lastTime() >= first && batch.firstTime() <= last) {
                long[] wanted = candidates.toLongArray();
                long[] passed = new long[wanted.length];
                if (new NumberRange(first, last).markTimes(batch.column(Fields.CREATION_TIME), wanted, passed)) {
                    return BitSet.valueOf(passed);
                }
                long[] times = batch.times();
                rows.or(candidates);
                for (int row = 0; row < times.length; row++) {
                    if (times[row] == Times.NONE || times[row] < first || times[row] > last) {
                        rows.clear(row);
                    }
                }
            }
            return rows;
        }
    }
}
