package org.sal.engine.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.io.output.ThresholdingOutputStream;
import org.sal.api.SalException;
import org.sal.api.Snapshot;
import org.sal.engine.Amounts;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.modules.ModuleLibrary;
import org.sal.engine.modules.ModuleThread;
import org.sal.engine.report.ResultJson;

/** Runs one request at a time for each calling thread, and gives that thread back whatever the module does. */
public final class JobRunner {
    private static final int MOST_RESULT_BYTES = 16 << 20;
    private static final Duration GLANCE = Duration.ofMillis(50);

    private final ModuleLibrary library;
    private final EnvironmentHost environment;
    private final AggregateCache cache;
    private final Workers workers;
    private final Duration timeLimit;
    private final Function<JobRequest, UnaryOperator<Snapshot>> selection;

    /**
     * What a run gave. It refers to nothing of the module.
     *
     * @param events how many the module saw
     * @param json like one of the results of {@code sal analyze}
     */
    record Outcome(String version, long events, String json) {}

    /** {@code selection} turns a request's query and times into a choice of events, or refuses them. */
    public JobRunner(
            ModuleLibrary library,
            EnvironmentHost environment,
            AggregateCache cache,
            Workers workers,
            Duration timeLimit,
            Function<JobRequest, UnaryOperator<Snapshot>> selection) {
        this.library = library;
        this.environment = environment;
        this.cache = cache;
        this.workers = workers;
        this.timeLimit = timeLimit;
        this.selection = selection;
    }

    /** Refuses whatever can be refused without the events. */
    void check(JobRequest request) {
        try (ModuleLibrary.Lease modules = library.lease()) {
            plan(request, modules).requireBackend(workers);
        }
    }

    private JobPlan plan(JobRequest request, ModuleLibrary.Lease modules) {
        // Both refuse what cannot be meant.
        request.listed();
        UnaryOperator<Snapshot> unused = selection.apply(request);
        modules.requireRunnable(request.id());
        return request.plan(modules.registry(), environment.current());
    }

    /** Equal for as long as the modules and the environment stay. */
    Object circumstances() {
        return List.of(library.changes(), environment.current());
    }

    /** Throws a {@link SalException} if the run fails, and a {@link CancellationException} if it was no longer wanted. */
    Outcome run(JobRequest request, Snapshot all, Progress progress, BooleanSupplier unwanted) {
        try (ModuleLibrary.Lease modules = library.lease()) {
            JobPlan plan = plan(request, modules);
            Snapshot events = selection.apply(request).apply(all);
            Job job = new Job(plan, events, workers, progress, cache);
            ModuleThread<String> thread = new ModuleThread<>(
                    "the module " + request.id() + " failed",
                    () -> json(job.run().get(0), request.listed()));
            long start = System.nanoTime();
            while (!thread.endsWithin(GLANCE)) {
                boolean late = System.nanoTime() - start > timeLimit.toNanos();
                if (late || unwanted.getAsBoolean()) {
                    job.cancel();
                    String culprit = job.running().orElse(request.id());
                    library.quarantine()
                            .await(
                                    thread,
                                    culprit,
                                    modules.versionOf(culprit),
                                    late ? "stop after the time limit" : "stop on being cancelled");
                    throw late
                            ? new SalException("the module " + culprit + " was stopped at the time limit of "
                                    + Amounts.duration(timeLimit) + "; narrow the query, or raise jobs.time-limit.")
                            : new CancellationException();
                }
            }
            return new Outcome(modules.versionOf(request.id()), events.size(), thread.result());
        }
    }

    private static String json(ModuleRun run, int top) throws IOException {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        ResultJson.write(
                run,
                top,
                new ThresholdingOutputStream(
                        MOST_RESULT_BYTES,
                        full -> {
                            throw new SalException("the result of " + run.module() + " is larger than "
                                    + Amounts.size(MOST_RESULT_BYTES)
                                    + ", which is the limit; ask for fewer findings with 'top'.");
                        },
                        open -> json));
        return json.toString(UTF_8);
    }

    /** The sentence for whatever {@link #run} or taking a snapshot throws. */
    static String explain(Throwable failure) {
        return failure instanceof SalException
                ? String.valueOf(failure.getMessage())
                : "SAL itself has a fault (" + failure + "); please report this.";
    }

    /** Makes threads that do not keep the process alive. */
    static ThreadFactory threadsNamed(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
