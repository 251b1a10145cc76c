package org.sal.api;

import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes alerts of some events, such as plain logs that a rule matches. The job's other modules see these events with the fields.
 *
 * <p>An event stays one event. Of the alerts with a {@code classification_text} that it has, its own among them, the most severe
 * gives it its fields. Lists are joined from all.
 *
 * @param fields named as in {@link Fields}
 * @param batch one of {@link Context#events()}
 * @param rows not to be changed
 */
@SuppressWarnings("ArrayRecordComponent") // Compared by content below.
public record DerivedAlert(Map<String, Value> fields, Batch batch, int[] rows) {
    public DerivedAlert {
        fields = Map.copyOf(fields);
        if (fields.containsKey(Fields.CREATION_TIME)) {
            throw new IllegalArgumentException("a derived alert has its event's time");
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DerivedAlert that
                && batch.equals(that.batch)
                && Arrays.equals(rows, that.rows)
                && fields.equals(that.fields);
    }

    @Override
    public int hashCode() {
        return fields.hashCode() + (rows.length == 0 ? 0 : rows.length * 31 + rows[0]);
    }
}
