package org.sal.modules.sigma;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sal.api.Batch;
import org.sal.api.Value;

/**
 * A moment at which one of a correlation's rules holds: an event that matched, or one that made another correlation fire.
 *
 * @param rule the rule's place among those of the correlation
 * @param fields the event's values, by the names that this rule has for them
 * @param firing the other correlation's, of whose members {@code members} had come by then
 */
record Occurrence(
        int rule,
        Event event,
        Function<String, @Nullable Value> fields,
        @Nullable Firing firing,
        int members) {
    record Event(Batch batch, int row, long time) {}

    long time() {
        return event.time;
    }

    /** What counts as one: the event, or the whole firing. */
    Object unit() {
        return firing == null ? event : firing;
    }
}
