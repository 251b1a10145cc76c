package org.sal.engine.detection;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.DerivedAlert;
import org.sal.api.Result;
import org.sal.api.Snapshot;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.jobs.Job;
import org.sal.engine.jobs.JobPlan;
import org.sal.engine.jobs.Raising;
import org.sal.engine.modules.ModuleRegistry;

/** Makes alerts of the stored events that a server's rules and feeds match. Each segment is searched once for as long as those stay. */
public final class Detection {
    private final Map<ShelfKind, Shelf> shelves = new EnumMap<>(ShelfKind.class);
    private final Workers workers;
    private final Raising raising = new Raising();
    private List<Object> lastInputs = List.of();
    private volatile @Nullable Job running;

    /** {@code settings} are the server's for modules, by {@code MODULE.NAME}. */
    public Detection(Path serverFolder, ModuleRegistry modules, Map<String, String> settings, Workers workers) {
        this.workers = workers;
        for (ShelfKind kind : ShelfKind.values()) {
            shelves.put(kind, new Shelf(kind, serverFolder, modules, settings, workers));
        }
    }

    /** Whether a setting is for one of the modules that run here. */
    public static boolean takes(String setting) {
        return Stream.of(ShelfKind.values()).anyMatch(kind -> setting.startsWith(kind.module + "."));
    }

    public Shelf shelf(ShelfKind kind) {
        return requireNonNull(shelves.get(kind));
    }

    /** The events with their alerts. After a change of the files, this takes as long as searching them all. */
    public synchronized Snapshot raise(Snapshot events) {
        List<Optional<JobPlan>> plans =
                Stream.of(ShelfKind.values()).map(kind -> shelf(kind).plan()).toList();
        List<Object> inputs = List.of(events.batches(), plans);
        if (inputs.equals(lastInputs)) {
            return raising.asLastApplied(events);
        }
        List<DerivedAlert> alerts = new ArrayList<>();
        shelves.values().forEach(shelf -> run(shelf, events, alerts));
        Snapshot raised = raising.apply(events, alerts, workers);
        lastInputs = inputs;
        return raised;
    }

    private void run(Shelf shelf, Snapshot events, List<DerivedAlert> alerts) {
        try {
            Result result = shelf.plan()
                    .map(plan -> {
                        Job job = new Job(plan, events, workers, Progress.NONE);
                        running = job;
                        return job.run().get(0).result();
                    })
                    .orElse(Result.of(List.of()));
            shelf.ran(result.findings());
            alerts.addAll(result.alerts());
        } finally {
            running = null;
        }
    }

    /** With the alerts of the latest correlation, without waiting. Events that came since have none yet. */
    public Snapshot asLastRaised(Snapshot events) {
        return raising.asLastApplied(events);
    }

    /** Ends a search that is under way. */
    public void cancel() {
        Optional.ofNullable(running).ifPresent(Job::cancel);
    }
}
