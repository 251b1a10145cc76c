package org.sal.engine.live;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Keeps cases, their history, and where merged incidents went. */
public interface CaseStore {
    /**
     * One step in an incident's history.
     *
     * @param kind {@code triage}, {@code note}, {@code merge} or {@code split}
     */
    record Entry(Instant time, String who, String kind, String text) {}

    List<Case> cases();

    /** The oldest first. */
    List<Entry> history(String id);

    Optional<String> redirectOf(String id);

    /** The changes that the work makes happen together or not at all. */
    void atomically(Runnable work);

    void put(Case incident);

    /** With its history. */
    void remove(String id);

    void record(String id, Entry entry);

    void copyHistory(String from, String to);

    void redirect(String id, String target);

    List<Verdict> verdicts();

    void putVerdict(Verdict verdict);

    void removeVerdict(String incident);

    /** Queues a message for the webhook. */
    void announce(String id, String body);
}
