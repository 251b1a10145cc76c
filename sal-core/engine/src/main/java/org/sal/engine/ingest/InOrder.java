package org.sal.engine.ingest;

import java.util.HashMap;
import java.util.Map;

/** Runs actions in the order of their tickets, whichever thread hands them in first. */
final class InOrder {
    private final Map<Long, Runnable> waiting = new HashMap<>();
    private long issued;
    private long next;

    synchronized long ticket() {
        return issued++;
    }

    synchronized void run(long ticket, Runnable action) {
        waiting.put(ticket, action);
        for (Runnable due = waiting.remove(next); due != null; due = waiting.remove(next)) {
            due.run();
            next++;
        }
    }
}
