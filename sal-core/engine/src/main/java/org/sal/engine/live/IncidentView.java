package org.sal.engine.live;

import java.util.function.Supplier;

/**
 * An incident as an analyst sees it.
 *
 * @param rank 0 if it is frozen: the latest correlation no longer finds it, and it is shown as it was
 * @param json its fields as {@code sal analyze} writes them, without rank and id
 */
public record IncidentView(String id, int rank, double score, long events, Supplier<String> json, Triage triage) {
    public boolean isFrozen() {
        return rank == 0;
    }
}
