package org.sal.engine.live;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.sal.api.Finding;
import org.sal.api.Snapshot;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.jobs.AggregateCache;
import org.sal.engine.jobs.Job;
import org.sal.engine.jobs.JobPlan;
import org.sal.engine.jobs.ModuleRun;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.StoredEvents;

/**
 * Keeps the incidents equal to a batch run over all that is stored. Each recomputation reads only segments that are new, but
 * links all aggregates again, so late and unordered events need no special case.
 */
public final class LiveCorrelation {
    /** From this rate of new events on, it takes half of the cores, for half of the time. */
    private static final double BUSY_EVENTS_A_SECOND = 20_000;

    private final DurableStore store;
    private final Supplier<JobPlan> plans;
    private final AggregateCache cache;
    private final UnaryOperator<Snapshot> raising;
    private final Suppressions suppressions;
    private final IncidentBook book;
    private final DoubleSupplier announcedFrom;
    private final int cores = Runtime.getRuntime().availableProcessors();
    private List<Object> lastInputs = List.of();
    private long lastEvents = -1;
    private long lastStart;
    private volatile double lastSeconds;
    private volatile boolean stopped;
    private volatile @Nullable Job running;

    /**
     * What a suppression would do.
     *
     * @param events how many more it would hide
     * @param changed the incidents that would lose events, best first
     */
    public record Preview(long events, int incidentsBefore, int incidentsAfter, List<Loss> changed) {}

    /** How many of an incident's events would still be in any incident. */
    public record Loss(String id, int rank, String title, long count, long left) {}

    /** {@code plans} gives the same plan for {@code incidents} until the environment changes; {@code raising} adds the alerts of rules and feeds. */
    public LiveCorrelation(
            DurableStore store,
            Supplier<JobPlan> plans,
            AggregateCache cache,
            UnaryOperator<Snapshot> raising,
            Suppressions suppressions,
            IncidentBook book,
            DoubleSupplier announcedFrom) {
        this.store = store;
        this.plans = plans;
        this.cache = cache;
        this.raising = raising;
        this.suppressions = suppressions;
        this.book = book;
        this.announcedFrom = announcedFrom;
    }

    /** Recomputes if anything has changed, and returns how long to leave the cores to ingest. */
    public synchronized Duration catchUp() {
        try (StoredEvents events = store.events()) {
            JobPlan plan = plans.get();
            double score = announcedFrom.getAsDouble();
            long start = System.nanoTime();
            Snapshot raised = raising.apply(events);
            List<Object> inputs = List.of(raised.batches(), plan, suppressions.version(), score);
            if (inputs.equals(lastInputs)) {
                return Duration.ZERO;
            }
            double rate = lastEvents < 0 ? 0 : (events.size() - lastEvents) / Math.max(1, (start - lastStart) / 1e9);
            Workers workers = new Workers(rate < BUSY_EVENTS_A_SECOND ? cores : Math.max(1, cores / 2));
            Job job = new Job(plan, suppressions.applyTo(raised, workers), workers, Progress.NONE, cache);
            running = job;
            if (stopped) {
                job.cancel();
            }
            ModuleRun run = job.run().get(0);
            book.update(
                    new IncidentBook.Answer(
                            events.size(), run.digest(), run.result().notes()),
                    run.result().findings(),
                    score);
            long took = System.nanoTime() - start;
            lastInputs = inputs;
            lastEvents = events.size();
            lastStart = start;
            lastSeconds = took / 1e9;
            try (StoredEvents later = store.events()) {
                return Duration.ofNanos(Math.min(
                        took, (long) (Math.max(0, later.size() - lastEvents) / BUSY_EVENTS_A_SECOND * 1e9)));
            }
        } finally {
            running = null;
        }
    }

    /** How long the last recomputation took. */
    public double seconds() {
        return lastSeconds;
    }

    /** Ends a recomputation that is under way, and refuses later ones. */
    public void stop() {
        stopped = true;
        Optional.ofNullable(running).ifPresent(Job::cancel);
    }

    /** Correlates with and without a further suppression, and changes nothing. Previews take turns with recomputations. */
    public synchronized Preview preview(Suppression suppression, int mostListed) {
        Workers workers = new Workers(Math.max(1, cores / 2));
        catchUp();
        List<Incident> before = book.incidents();
        try (StoredEvents events = store.events()) {
            Snapshot now = suppressions.applyTo(raising.apply(events), workers);
            Snapshot then = suppressions.without(suppression, now, workers);
            List<Finding> after = new Job(plans.get(), then, workers, Progress.NONE, cache)
                    .run()
                    .get(0)
                    .result()
                    .findings();
            Map<Integer, Long> left = new Overlaps(before.stream()
                            .map(incident -> Overlaps.evidenceOf(incident.finding()))
                            .toList())
                    .with(after.stream()
                            .flatMap(finding -> Overlaps.evidenceOf(finding).stream())
                            .toList());
            return new Preview(
                    now.size() - then.size(),
                    before.size(),
                    after.size(),
                    before.stream()
                            .filter(incident -> left.getOrDefault(incident.rank() - 1, 0L)
                                    < incident.finding().count())
                            .limit(mostListed)
                            .map(incident -> new Loss(
                                    incident.id(),
                                    incident.rank(),
                                    incident.finding().title(),
                                    incident.finding().count(),
                                    left.getOrDefault(incident.rank() - 1, 0L)))
                            .toList());
        }
    }
}
