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
    /** The value of one of the grouping's fields. */
    public @Nullable Value get(String field) {
        int index = fields.indexOf(field);
        if (index < 0) {
            throw new IllegalArgumentException("these aggregates are not grouped by " + field);
        }
        return key.get(index);
    }
}
