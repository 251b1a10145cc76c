package org.sal.api;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All events that have the key's values in these fields and lie from first to last. It thereby selects its own
 * evidence, in any store.
 *
 * @param first {@link Times#NONE} if it includes events without a time
 * @param last {@link Times#NONE} if it includes no others
 */
public record Aggregate(List<String> fields, Key key, long first, long last, long count) implements Serializable {
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Aggregate that
                        && first == that.first
                        && last == that.last
                        && count == that.count
                        && key.equals(that.key)
                        && fields.equals(that.fields));
    }

    /** Leaves out the field names, which all aggregates of a grouping share. */
    @Override
    public int hashCode() {
        return key.hashCode() + Long.hashCode(first);
    }

    /** The value of one of the grouping's fields. */
    public @Nullable Value get(String field) {
        int index = fields.indexOf(field);
        if (index < 0) {
            throw new IllegalArgumentException("these aggregates are not grouped by " + field);
        }
        return key.get(index);
    }
}
