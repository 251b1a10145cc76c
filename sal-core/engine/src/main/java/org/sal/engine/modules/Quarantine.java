package org.sal.engine.modules;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.sal.api.SalException;
import org.sal.engine.Amounts;
import org.sal.engine.Conflict;

/**
 * Code that did not end when it should have. A thread cannot be killed, so that version gets no more work for as long as
 * its thread runs.
 */
public final class Quarantine {
    public static final Duration USUAL_GRACE = Duration.ofSeconds(30);

    private final Duration grace;
    private final List<Held> held = new CopyOnWriteArrayList<>();

    /** {@code name} is a module's id, or {@code JAR} for one that is still loading. */
    public record Runaway(String name, String version, Instant since, String reason) {}

    private record Held(Runaway runaway, ModuleThread<?> thread) {}

    /** The grace is how long code may take to load, to say what it lacks, or to end once it is cancelled. */
    public Quarantine(Duration grace) {
        this.grace = grace;
    }

    public List<Runaway> all() {
        held.removeIf(one -> !one.thread.isRunning());
        return held.stream().map(Held::runaway).toList();
    }

    Optional<Runaway> find(String name, String version) {
        return all().stream()
                .filter(runaway -> runaway.name.equals(name) && runaway.version.equals(version))
                .findFirst();
    }

    public void requireFree(String name, String version) {
        find(name, version).ifPresent(runaway -> {
            throw new Conflict(sentence(runaway));
        });
    }

    /** Waits out the grace. If the thread still runs, quarantines the code and throws. {@code duty} follows "it did not". */
    public void await(ModuleThread<?> thread, String name, String version, String duty) {
        if (!thread.endsWithin(grace)) {
            Runaway runaway = new Runaway(
                    name, version, Instant.now(), "it did not " + duty + " within " + Amounts.duration(grace));
            held.add(new Held(runaway, thread));
            throw new SalException(sentence(runaway));
        }
    }

    static String sentence(Runaway runaway) {
        return runaway.name + " " + runaway.version + " is quarantined, as " + runaway.reason
                + "; upload a mended version. It keeps a thread until it ends or SAL restarts.";
    }
}
