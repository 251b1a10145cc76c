package org.sal.engine.jobs;

import static java.util.Objects.requireNonNull;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.AnalysisModule;
import org.sal.api.Batch;
import org.sal.api.Compute;
import org.sal.api.Context;
import org.sal.api.DerivedAlert;
import org.sal.api.Finding;
import org.sal.api.Grouping;
import org.sal.api.Parameter;
import org.sal.api.Pool;
import org.sal.api.Result;
import org.sal.api.SalException;
import org.sal.api.Snapshot;
import org.sal.api.Words;
import org.sal.api.environment.Environment;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.formats.product.AliasTable;

/** One run of a plan on a snapshot. */
public final class Job {
    private final JobPlan plan;
    private final Workers workers;
    private final Progress progress;
    private volatile Snapshot snapshot;
    private UnaryOperator<Snapshot> hiding = UnaryOperator.identity();
    private final Map<Grouping, Aggregation.Outcome> aggregations = new HashMap<>();
    private final AggregateCache cache;
    private final SortedSet<String> fields = new TreeSet<>();
    private final Map<Class<?>, Object> shared = new HashMap<>();
    private final Map<String, ModuleRun> runs = new LinkedHashMap<>();
    private final JobDevice device;
    private final JobCluster ownCluster;
    private JobCluster cluster;
    private volatile boolean cancelled;
    private volatile @Nullable String running;

    public Job(JobPlan plan, Snapshot events, Workers workers, Progress progress) {
        this(plan, events, workers, progress, new AggregateCache(0));
    }

    /** A job that aggregates only the batches that the cache lacks, and adds those to it. */
    public Job(JobPlan plan, Snapshot events, Workers workers, Progress progress, AggregateCache cache) {
        this.plan = plan;
        this.cache = cache;
        this.workers = workers;
        this.progress = progress;
        device = new JobDevice(plan.backend(), workers);
        ownCluster = JobCluster.of(plan.backend(), List.of(), workers);
        cluster = ownCluster;
        snapshot = cancellable(events);
    }

    /** Leaves events out once alerts are raised, so that a suppression can name a rule. */
    public Job hiding(UnaryOperator<Snapshot> suppressions) {
        hiding = suppressions;
        return this;
    }

    /** After the run, the events as its last module saw them. Evidence is looked up in these. */
    public Snapshot events() {
        return snapshot;
    }

    private Snapshot cancellable(Snapshot events) {
        List<Batch> batches = events.batches();
        List<Batch> cancellable = new AbstractList<>() {
            @Override
            public Batch get(int index) {
                endIfCancelled();
                return batches.get(index);
            }

            @Override
            public int size() {
                return batches.size();
            }
        };
        return () -> cancellable;
    }

    /** Uses a cluster that outlasts the run, as one must that has read the events. */
    public Job on(JobCluster given) {
        cluster = given;
        return this;
    }

    /** The runs that were asked for, then those of their dependencies. Throws {@link CancellationException} if cancelled. */
    public List<ModuleRun> run() {
        plan.requireBackend(workers);
        try (device;
                ownCluster) {
            Map<Boolean, List<AnalysisModule>> raising =
                    plan.modules().stream().collect(Collectors.partitioningBy(AnalysisModule::raisesAlerts));
            runAll(requireNonNull(raising.get(true)));
            List<AnalysisModule> others = requireNonNull(raising.get(false));
            if (!others.isEmpty()) {
                List<DerivedAlert> alerts = runs.values().stream()
                        .flatMap(run -> run.result().alerts().stream())
                        .toList();
                snapshot = cancellable(
                        hiding.apply(alerts.isEmpty() ? snapshot : new Raising().apply(snapshot, alerts, workers)));
                aggregations.clear();
                shared.clear();
                runAll(others);
            }
        }
        return Stream.concat(plan.requested().stream(), runs.keySet().stream())
                .distinct()
                .map(id -> requireNonNull(runs.get(id)))
                .toList();
    }

    private void runAll(List<AnalysisModule> modules) {
        if (!modules.isEmpty()) {
            fields.addAll(snapshot.fields());
            modules.forEach(module -> plan.settingsOf(module).requireKnownFields(fields));
            modules.forEach(module -> runs.put(module.id(), runModule(module)));
        }
    }

    /** May be called from any thread. */
    public void cancel() {
        cancelled = true;
    }

    /** The id of the module that was started last. */
    Optional<String> running() {
        return Optional.ofNullable(running);
    }

    private ModuleRun runModule(AnalysisModule module) {
        endIfCancelled();
        running = module.id();
        try {
            return runAndRank(module);
        } catch (SalException | CancellationException passedOn) {
            throw passedOn;
        } catch (RuntimeException | LinkageError | StackOverflowError | AssertionError fault) {
            throw new SalException("the module " + module.id() + " failed: " + fault + ".", fault);
        }
    }

    /** Ranking and the digest describe the findings, and so run the module's code too. */
    private ModuleRun runAndRank(AnalysisModule module) {
        long start = System.nanoTime();
        ModuleContext context = new ModuleContext(module);
        Result result = requireNonNull(module.run(context), "it gave no result");
        endIfCancelled();
        List<Finding> ranked = Ranking.of(result.findings(), workers);
        List<String> notes = new ArrayList<>(result.notes());
        if (context.withoutTime > 0) {
            notes.add("Left out: " + Words.count(context.withoutTime, "event") + " without a time.");
        }
        Placement placement = context.compute.placement();
        if (placement.noteworthy()) {
            notes.add(placement.sentence());
        }
        String digest = Digest.of(ranked, context.compute());
        return new ModuleRun(
                module.id(),
                plan.requested().contains(module.id()),
                placement,
                (System.nanoTime() - start) / 1e9,
                Result.of(ranked).withNotes(notes).withAlerts(result.alerts()),
                digest);
    }

    private void endIfCancelled() {
        if (cancelled) {
            throw new CancellationException("the job was cancelled");
        }
    }

    private final class ModuleContext implements Context, Pool {
        private final AnalysisModule module;
        private final ModuleCompute compute;
        private volatile long withoutTime;

        ModuleContext(AnalysisModule module) {
            this.module = module;
            compute = new ModuleCompute(plan.backend(), workers, device, cluster, this, Job.this::endIfCancelled);
        }

        @Override
        public <T> T get(Parameter<T> parameter) {
            return plan.settingsOf(module).get(parameter);
        }

        @Override
        public SortedSet<String> fields() {
            return Collections.unmodifiableSortedSet(fields);
        }

        @Override
        public List<Aggregate> aggregates(Grouping grouping) {
            synchronized (aggregations) {
                Aggregation.Outcome outcome = aggregations.computeIfAbsent(
                        grouping, unseen -> compute.aggregate(unseen, snapshot.batches(), cache));
                compute.took(outcome);
                withoutTime = outcome.withoutTime();
                return outcome.aggregates();
            }
        }

        @Override
        public Snapshot events() {
            if (module.reads() != AnalysisModule.Reads.EVENTS) {
                throw new IllegalStateException("it declared that it reads only aggregates");
            }
            return snapshot;
        }

        @Override
        public Optional<String> standardField(String name) {
            return AliasTable.fieldOf(name);
        }

        @Override
        public Pool pool() {
            return this;
        }

        @Override
        public <T> T shared(Class<T> type, Supplier<? extends T> maker) {
            synchronized (shared) {
                // Not computeIfAbsent, since a maker may ask for another shared value.
                if (!shared.containsKey(type)) {
                    shared.put(type, maker.get());
                }
                return type.cast(requireNonNull(shared.get(type), "a shared value was null"));
            }
        }

        @Override
        public <T> T prepared(Class<T> type, Supplier<? extends T> maker) {
            return plan.settingsOf(module).prepared(type, maker);
        }

        @Override
        public Environment environment() {
            return plan.environment();
        }

        @Override
        public Result result(String id) {
            if (!module.dependencies().contains(id)) {
                throw new IllegalStateException("it did not declare that it needs " + id);
            }
            ModuleRun run = runs.get(id);
            return run == null ? Result.of(List.of()) : run.result();
        }

        @Override
        public Compute compute() {
            return compute;
        }

        @Override
        public void progress(long done, long total) {
            endIfCancelled();
            progress.report(module.id(), done, total);
        }
    }
}
