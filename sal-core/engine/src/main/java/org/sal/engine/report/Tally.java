package org.sal.engine.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Fields;
import org.sal.api.Severity;
import org.sal.api.Times;
import org.sal.api.Value;

/** Adds up aggregates. */
final class Tally {
    static final Comparator<Tally> WEIGHTIEST_FIRST = Comparator.<Tally, @Nullable Severity>comparing(
                    tally -> tally.severity, Comparator.nullsFirst(Comparator.naturalOrder()))
            .thenComparingLong(tally -> tally.events)
            .reversed();

    long events;

    /** {@link Times#NONE} if any event has no time. */
    long first = Long.MAX_VALUE;

    long last = Times.NONE;

    @Nullable
    Severity severity;

    void add(Aggregate aggregate) {
        events += aggregate.count();
        first = Math.min(first, aggregate.first());
        last = Math.max(last, aggregate.last());
        Severity its = Severity.named(textOf(aggregate, Fields.SEVERITY));
        if (its != null && (severity == null || its.compareTo(severity) > 0)) {
            severity = its;
        }
    }

    /** Null also if the aggregate is not grouped by the field. */
    static @Nullable Value valueOf(Aggregate aggregate, String field) {
        int place = aggregate.fields().indexOf(field);
        return place < 0 ? null : aggregate.key().get(place);
    }

    static @Nullable String textOf(Aggregate aggregate, String field) {
        Value value = valueOf(aggregate, field);
        return value == null ? null : value.text();
    }

    void writeTo(ObjectNode json) {
        json.put("events", events);
        if (first != Times.NONE && last != Times.NONE) {
            json.put("first", first).put("last", last);
        }
        if (severity != null) {
            json.put("severity", severity.text());
        }
    }
}
