package org.sal.engine.jobs;

import com.fasterxml.jackson.annotation.JsonRawValue;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Batch;
import org.sal.api.Snapshot;
import org.sal.api.UsageException;
import org.sal.engine.JsonFiles;
import org.sal.engine.NotFound;
import org.sal.engine.Progress;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.StoredEvents;

/**
 * The modules that run again whenever the events, the environment or the modules have changed. They have threads of their
 * own, apart from the jobs', and each rests after a run for at least as long as that took.
 */
public final class ContinuousModules implements AutoCloseable {
    private static final int MOST = 16;
    private static final int AT_ONCE = 2;
    private static final long LEAST_REST = TimeUnit.SECONDS.toNanos(1);

    /** A failure may pass, and a time such as "3h ago" moves, although nothing else changes. */
    private static final long RETRY = TimeUnit.MINUTES.toNanos(1);

    private final JobRunner runner;
    private final DurableStore store;
    private final UnaryOperator<Snapshot> view;
    private final Path file;
    private final Consumer<LatestRun> ran;
    private final ScheduledExecutorService slots =
            Executors.newScheduledThreadPool(AT_ONCE, JobRunner.threadsNamed("sal-continuous"));
    private volatile List<Loop> loops = List.of();

    /** A module's latest run, with either its result in JSON or an error. Before the first it is {@code queued}. */
    public record LatestRun(
            String module,
            JobStatus.State state,
            @Nullable Instant started,
            @Nullable Instant finished,
            @Nullable String version,
            @Nullable Long events,
            @Nullable String error,
            @JsonRawValue @Nullable String result) {}

    /**
     * Starts those that the server's folder names.
     *
     * @param view what they see of the stored events
     * @param ran hears of each run's end
     */
    public ContinuousModules(
            JobRunner runner,
            DurableStore store,
            UnaryOperator<Snapshot> view,
            Path serverFolder,
            Consumer<LatestRun> ran) {
        this.runner = runner;
        this.store = store;
        this.view = view;
        this.ran = ran;
        file = serverFolder.resolve("continuous.json");
        JsonFiles.read(file, JobRequest[].class).map(List::of).ifPresent(this::start);
    }

    public List<JobRequest> chosen() {
        return loops.stream().map(loop -> loop.request).toList();
    }

    /** Replaces the choice. A module that is chosen just as before carries on, and is not checked again. */
    public synchronized void choose(List<JobRequest> requests) {
        if (requests.size() > MOST) {
            throw new UsageException("at most " + MOST + " modules can run continuously.");
        }
        Set<String> ids = new HashSet<>();
        for (JobRequest request : requests) {
            if (!ids.add(request.id())) {
                throw new UsageException("the module " + request.id() + " is named twice.");
            }
            if (!chosen().contains(request)) {
                runner.check(request);
            }
        }
        JsonFiles.write(file, requests);
        start(requests);
    }

    private void start(List<JobRequest> requests) {
        List<Loop> before = loops;
        loops = requests.stream()
                .map(request -> before.stream()
                        .filter(loop -> loop.request.equals(request))
                        .findFirst()
                        .orElseGet(() -> new Loop(request)))
                .toList();
        loops.stream().filter(loop -> !before.contains(loop)).forEach(slots::execute);
    }

    public List<LatestRun> latest() {
        return loops.stream().map(loop -> loop.latest).toList();
    }

    public LatestRun latest(String module) {
        return latest().stream()
                .filter(run -> run.module.equals(module))
                .findFirst()
                .orElseThrow(() -> new NotFound("the module '" + module + "' does not run continuously."));
    }

    @Override
    public synchronized void close() {
        loops = List.of();
        slots.shutdown();
    }

    private final class Loop implements Runnable {
        private final JobRequest request;
        private volatile LatestRun latest;
        private List<WeakReference<Batch>> batchesSeen = List.of();
        private @Nullable Object circumstancesSeen;
        private long lastStart;

        Loop(JobRequest request) {
            this.request = request;
            latest = new LatestRun(request.id(), JobStatus.State.QUEUED, null, null, null, null, null, null);
        }

        @Override
        public void run() {
            if (isDropped()) {
                return;
            }
            long start = System.nanoTime();
            Instant started = Instant.now();
            try (StoredEvents stored = store.events()) {
                Snapshot events = view.apply(stored);
                if (isOutdated(events.batches())) {
                    lastStart = start;
                    circumstancesSeen = runner.circumstances();
                    batchesSeen =
                            events.batches().stream().map(WeakReference::new).toList();
                    JobRunner.Outcome outcome = runner.run(request, events, Progress.NONE, this::isDropped);
                    report(new LatestRun(
                            request.id(),
                            JobStatus.State.DONE,
                            started,
                            Instant.now(),
                            outcome.version(),
                            outcome.events(),
                            null,
                            outcome.json()));
                }
            } catch (RuntimeException | Error failure) {
                report(new LatestRun(
                        request.id(),
                        JobStatus.State.FAILED,
                        started,
                        Instant.now(),
                        null,
                        null,
                        JobRunner.explain(failure),
                        null));
            }
            if (!isDropped()) {
                ScheduledFuture<?> unused =
                        slots.schedule(this, Math.max(LEAST_REST, System.nanoTime() - start), TimeUnit.NANOSECONDS);
            }
        }

        private boolean isDropped() {
            return !loops.contains(this);
        }

        private boolean isOutdated(List<Batch> batches) {
            boolean passing =
                    latest.state == JobStatus.State.FAILED || request.since() != null || request.until() != null;
            return !runner.circumstances().equals(circumstancesSeen)
                    || (passing && System.nanoTime() - lastStart > RETRY)
                    || batches.size() != batchesSeen.size()
                    || IntStream.range(0, batches.size())
                            .anyMatch(i -> !batchesSeen.get(i).refersTo(batches.get(i)));
        }

        private void report(LatestRun run) {
            if (!isDropped()) {
                latest = run;
                ran.accept(run);
            }
        }
    }
}
