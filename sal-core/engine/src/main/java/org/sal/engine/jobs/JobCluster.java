package org.sal.engine.jobs;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sal.api.Words;
import org.sal.engine.Amounts;
import org.sal.engine.Workers;
import org.sal.engine.backends.BackendFailure;
import org.sal.engine.backends.Cluster;
import org.sal.engine.backends.HadoopLibraries;
import org.sal.engine.ingest.Input;

/** Decides whether a job uses Hadoop, and connects when it first does. Under {@code auto}, a failure only ends that use. */
public final class JobCluster implements AutoCloseable {
    /** What one machine reads in the time that it takes YARN to start two jobs. */
    private static final long LEAST_BYTES_FOR_YARN = 16L << 30;

    /** Events take about a fifteenth of their files' size in memory, and may have half of the heap. */
    private static final int BYTES_THAT_FILL_A_BYTE_OF_HEAP = 8;

    private final @Nullable String reason;
    private final boolean mayGoWithout;
    private final Supplier<Cluster> connect;
    private @Nullable Cluster cluster;
    private volatile @Nullable String failure;

    private JobCluster(@Nullable String reason, boolean mayGoWithout, Supplier<Cluster> connect) {
        this.reason = reason;
        this.mayGoWithout = mayGoWithout;
        this.connect = connect;
    }

    /** For a job on these files, or on stored events if there are none. */
    public static JobCluster of(Backend wanted, List<Input> files, Workers workers) {
        return of(wanted, files, workers, HadoopLibraries.configuration());
    }

    public static JobCluster of(Backend wanted, List<Input> files, Workers workers, @Nullable Path configuration) {
        String reason = wanted == Backend.MAPREDUCE
                ? Placement.ASKED
                : wanted == Backend.AUTO ? reasonFor(files, configuration) : null;
        return new JobCluster(
                reason, wanted == Backend.AUTO, () -> HadoopLibraries.load().connect(configuration, workers.threads()));
    }

    private static @Nullable String reasonFor(List<Input> files, @Nullable Path configuration) {
        long bytes = 0;
        long inHdfs = 0;
        for (Input file : files) {
            // A stream could not be read again, were the cluster to fail.
            if (!file.isInHdfs() && !file.isFile()) {
                return null;
            }
            bytes += file.bytes();
            inHdfs += file.isInHdfs() ? file.bytes() : 0;
        }
        if (inHdfs >= LEAST_BYTES_FOR_YARN && HadoopLibraries.describesYarn(configuration)) {
            return Amounts.size(inHdfs) + " lie in HDFS, and YARN pays from " + Amounts.size(LEAST_BYTES_FOR_YARN);
        }
        long heap = Runtime.getRuntime().maxMemory();
        return bytes / BYTES_THAT_FILL_A_BYTE_OF_HEAP > heap
                ? "the events of " + Amounts.size(bytes) + " may not fit a heap of " + Amounts.size(heap)
                : null;
    }

    public boolean isInUse() {
        return reason != null && failure == null;
    }

    /** What the work gives, or nothing if the job is to do without the cluster. */
    public <T> Optional<T> attempt(Function<Cluster, T> work) {
        if (!isInUse()) {
            return Optional.empty();
        }
        try {
            return Optional.of(work.apply(connected()));
        } catch (BackendFailure failed) {
            if (!mayGoWithout) {
                throw failed;
            }
            failure = failed.getMessage();
            return Optional.empty();
        }
    }

    private synchronized Cluster connected() {
        if (cluster == null) {
            cluster = connect.get();
        }
        return cluster;
    }

    /** Why it was given up, if it was. */
    public Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    /** For a module that had these jobs, unless Hadoop has no part in where it ran. */
    Optional<Placement> placement(List<Cluster.Shuffle> jobs) {
        if (jobs.isEmpty()) {
            return failure().map(why -> new Placement(Backend.CPU, "Hadoop was tried, but " + why, true));
        }
        Cluster.Shuffle largest = Collections.max(jobs, Comparator.comparingLong(Cluster.Shuffle::bytes));
        return Optional.of(new Placement(
                Backend.MAPREDUCE,
                reason + ": " + Words.count(jobs.size(), "job") + " on "
                        + connected().description() + " shuffled "
                        + Amounts.size(
                                jobs.stream().mapToLong(Cluster.Shuffle::bytes).sum())
                        + (largest.reducers() < 2 || largest.bytes() == 0
                                ? ""
                                : ", and the busiest of " + largest.reducers() + " reducers had "
                                        + 100 * largest.busiest() / largest.bytes() + "%"),
                true));
    }

    @Override
    public synchronized void close() {
        if (cluster != null) {
            cluster.close();
        }
    }
}
