package org.sal.api;

import java.io.Serializable;
import java.util.List;

/**
 * How events become aggregates: two are related if they agree on all fields and are less than the gap apart.
 *
 * @param gap in microseconds. Events without a time are left out, unless it is {@link Times#UNLIMITED}.
 */
public record Grouping(List<String> fields, long gap) implements Serializable {
    public Grouping {
        fields = List.copyOf(fields);
        if (gap <= 0) {
            throw new IllegalArgumentException("the gap must be above zero");
        }
    }
}
