package org.sal.modules.sigma.match;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sal.api.Column;
import org.sal.api.Value;
import org.sal.modules.common.detection.Columns;

/**
 * One field of a rule in one batch, looked at 64 events at a time. A set of those events is a word with a bit for each.
 * Whatever is asked of a value is asked once.
 */
final class FieldScan {
    private static final byte PASSED = 1;
    private static final byte FAILED = 2;

    private final Column[] columns;
    private final boolean allColumns;
    private final int[] rows;

    private final PatternIndex.Search search;
    private final int[] @Nullable [] answerOfValue;
    private final long[] passing;
    private final Map<Predicate<Value>, byte[] @Nullable []> verdicts = new HashMap<>();
    private int searchedFrom = -1;

    /** The columns that no keyword is in. */
    private final BitSet barren = new BitSet();

    /** With {@code allColumns} each of the fields counts, and else only the first that an event has. */
    FieldScan(Columns batch, List<String> fields, boolean allColumns, int[] rows, PatternIndex index) {
        columns = fields.stream().map(batch::get).toArray(Column[]::new);
        this.allColumns = allColumns;
        this.rows = rows;

        search = index.new Search();
        answerOfValue = new int[columns.length][];
        passing = new long[index.tests()];
        for (int column = 0; allColumns && column < columns.length; column++) {
            // Where most events are wanted, going through the values is quicker than through the rows.
            barren.set(
                    column,
                    (index.needsWords() && !columns[column].mayHoldWords())
                            || (2 * rows.length > batch.size() && !searchValues(column)));
        }
    }

    /** Returns whether any of a column's values passes a test. */
    private boolean searchValues(int column) {
        int[] answerOf = new int[columns[column].distinctValues()];
        answerOfValue[column] = answerOf;
        boolean any = false;
        for (int id = 0; id < answerOf.length; id++) {
            answerOf[id] = search.answer(columns[column], id);
            any |= answerOf[id] != PatternIndex.Search.NONE;
        }
        return any;
    }

    /** Of the events from a place in the rows on, those that pass a test of the index. */
    long passing(int test, int from) {
        if (searchedFrom != from) {
            searchedFrom = from;
            searchAll(from);
        }
        return passing[test];
    }

    private void searchAll(int from) {
        Arrays.fill(passing, 0);
        long open = -1L >>> (Long.SIZE - Math.min(Long.SIZE, rows.length - from));
        for (int column = 0; column < columns.length && open != 0; column++) {
            if (!allColumns) {
                open &= ~searchColumn(column, from, open);
            } else if (!barren.get(column)) {
                searchColumn(column, from, open);
            }
        }
    }

    /** Returns the events that have the column. */
    private long searchColumn(int column, int from, long events) {
        int[] ids = columns[column].ids();
        int[] answerOf = answerOfValue[column];
        if (answerOf == null) {
            answerOf = new int[columns[column].distinctValues()];
            answerOfValue[column] = answerOf;
        }
        long having = 0;
        for (long left = events; left != 0; left &= left - 1) {
            int id = ids[rows[from + Long.numberOfTrailingZeros(left)]];
            if (id != Column.ABSENT) {
                if (answerOf[id] == 0) {
                    answerOf[id] = search.answer(columns[column], id);
                }
                long event = Long.lowestOneBit(left);
                having |= event;
                int[] answers = search.answers;
                for (int at = answerOf[id]; answers[at] >= 0; at++) {
                    passing[answers[at]] |= event;
                }
            }
        }
        return having;
    }

    long passing(Predicate<Value> test, int from, long events) {
        byte[] @Nullable [] known = verdicts.computeIfAbsent(test, unseen -> new byte[columns.length][]);
        long passed = 0;
        long open = events;
        for (int column = 0; column < columns.length && open != 0; column++) {
            int[] ids = columns[column].ids();
            byte[] verdict = known[column];
            if (verdict == null) {
                verdict = new byte[columns[column].distinctValues()];
                known[column] = verdict;
            }
            for (long left = open; left != 0; left &= left - 1) {
                int id = ids[rows[from + Long.numberOfTrailingZeros(left)]];
                if (id != Column.ABSENT) {
                    if (verdict[id] == 0) {
                        verdict[id] = passes(test, columns[column].value(id)) ? PASSED : FAILED;
                    }
                    passed |= verdict[id] == PASSED ? Long.lowestOneBit(left) : 0;
                    open &= allColumns ? ~passed : ~Long.lowestOneBit(left);
                }
            }
        }
        return passed;
    }

    private static boolean passes(Predicate<Value> test, Value value) {
        return value instanceof Value.Many many ? many.items().stream().anyMatch(test) : test.test(value);
    }

    long having(int from, long events) {
        long having = 0;
        for (Column column : columns) {
            int[] ids = column.ids();
            for (long left = events & ~having; left != 0; left &= left - 1) {
                having |= ids[rows[from + Long.numberOfTrailingZeros(left)]] == Column.ABSENT
                        ? 0
                        : Long.lowestOneBit(left);
            }
        }
        return having;
    }

    /** The items of the event at a place in the rows; none if it lacks the field. */
    List<Value> itemsAt(int place) {
        for (Column column : columns) {
            int id = column.ids()[rows[place]];
            if (id != Column.ABSENT) {
                return column.value(id).items();
            }
        }
        return List.of();
    }
}
