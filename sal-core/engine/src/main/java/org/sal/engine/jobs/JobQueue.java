package org.sal.engine.jobs;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.StoredEvents;

/** Runs jobs in the order of their submission, a few side by side. Each sees the events, modules and environment of its start. */
public final class JobQueue implements AutoCloseable {
    public static final int MOST_WAITING = 32;

    private final JobRunner runner;
    private final DurableStore store;
    private final JobHistory history;
    private final Consumer<JobStatus> ended;
    private final ExecutorService slots;
    private final Map<String, Pending> pending = new ConcurrentHashMap<>();

    /** Too many jobs wait already. */
    public static final class Full extends SalException {
        private static final long serialVersionUID = 1;

        Full() {
            super(MOST_WAITING + " jobs are waiting, which is the limit; try again later, or cancel some.");
        }
    }

    private record Pending(JobRequest request, AtomicReference<JobStatus> latest) {
        JobStatus status() {
            return requireNonNull(latest.get());
        }
    }

    /** {@code ended} hears of each job's end. */
    public JobQueue(JobRunner runner, DurableStore store, JobHistory history, int atOnce, Consumer<JobStatus> ended) {
        this.runner = runner;
        this.store = store;
        this.history = history;
        this.ended = ended;
        slots = Executors.newFixedThreadPool(atOnce, JobRunner.threadsNamed("sal-jobs"));
    }

    /** Refuses a request that cannot run, or for which there is no room. */
    public JobStatus submit(JobRequest request, String by) {
        runner.check(request);
        synchronized (this) {
            if (count(JobStatus.State.QUEUED) >= MOST_WAITING) {
                throw new Full();
            }
            JobStatus job = JobStatus.queued(request, by);
            history.begin(job);
            pending.put(job.id(), new Pending(request, new AtomicReference<>(job)));
            slots.execute(() -> run(job.id()));
            return job;
        }
    }

    private void run(String id) {
        Pending job = pending.get(id);
        if (job == null) {
            return;
        }
        JobStatus started = job.status().running(null);
        job.latest.set(started);
        try (StoredEvents events = store.events()) {
            JobRunner.Outcome outcome = runner.run(
                    job.request,
                    events,
                    (module, done, total) ->
                            job.latest.set(started.running(new JobStatus.JobProgress(module, done, total))),
                    () -> !pending.containsKey(id));
            end(started.done(outcome), outcome.json());
        } catch (RuntimeException | Error failure) {
            end(started.failed(JobRunner.explain(failure)), null);
        }
    }

    /** The first end counts, so a job that was cancelled stays so. */
    private synchronized void end(JobStatus job, @Nullable String result) {
        if (pending.containsKey(job.id())) {
            JobStatus kept = history.end(job, result);
            pending.remove(job.id());
            ended.accept(kept);
        }
    }

    /** A job that has ended stays as it is. */
    public synchronized JobStatus cancel(String id) {
        end(get(id).cancelled(), null);
        return get(id);
    }

    public JobStatus get(String id) {
        Pending job = pending.get(id);
        return job == null ? history.get(id) : job.status();
    }

    /** The JSON of a job that is done. */
    public Optional<String> resultOf(JobStatus job) {
        return job.state() == JobStatus.State.DONE ? Optional.of(history.resultOf(job)) : Optional.empty();
    }

    /** Newest first. */
    public synchronized List<JobStatus> list() {
        return Stream.concat(pending.values().stream().map(Pending::status), history.all().stream())
                .sorted(Comparator.comparing(JobStatus::submitted).reversed())
                .toList();
    }

    /** How many are queued, or running. */
    public long count(JobStatus.State state) {
        return pending.values().stream()
                .filter(job -> job.status().state() == state)
                .count();
    }

    /** Ends every job as interrupted, and waits for none. */
    @Override
    public synchronized void close() {
        slots.shutdown();
        List.copyOf(pending.values()).forEach(job -> end(job.status().interrupted(), null));
    }
}
