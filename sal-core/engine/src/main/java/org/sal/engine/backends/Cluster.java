package org.sal.engine.backends;

import java.util.List;
import java.util.function.BiConsumer;
import org.sal.api.Aggregate;
import org.sal.api.Batch;
import org.sal.api.MapReduce;
import org.sal.api.Snapshot;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.ReadListener;
import org.sal.engine.ingest.ReadReport;
import org.sal.formats.ReadOptions;

/** Hadoop's local runner or YARN, with temporary files that go when it is closed. It runs one job at a time. */
public interface Cluster extends AutoCloseable {
    /** Hears how far a job has come, and kills it by throwing. */
    interface Watch {
        void progress(long done, long total);
    }

    /**
     * What went from a job's mappers to its reducers.
     *
     * @param busiest the most bytes that one reducer got
     */
    record Shuffle(long bytes, long busiest, int reducers) {}

    /** The events lie in the temporary files, from which their batches fetch a column when asked for it. */
    record Loaded(Snapshot events, ReadReport report) {}

    /** As in "jobs run on ...". */
    String description();

    /** Reads as {@link org.sal.engine.ingest.Ingest} does. The listener hears nothing until all is parsed. */
    Loaded read(List<Input> inputs, ReadOptions options, ReadListener listener, Watch watch);

    /** Gives each key that has results. Batches that this did not read are sent first. */
    <K extends Comparable<? super K>, V, R> Shuffle overEvents(
            List<Batch> batches, MapReduce<Batch, K, V, R> job, Watch watch, BiConsumer<K, List<R>> results);

    /** The same with one reducer, so that keys come in the order of their bytes. */
    <K extends Comparable<? super K>, V, R> void overEventsInOrder(
            List<Batch> batches, MapReduce<Batch, K, V, R> job, Watch watch, BiConsumer<K, List<R>> results);

    /** The aggregates are those of one grouping. */
    <K extends Comparable<? super K>, V, R> Shuffle overAggregates(
            List<Aggregate> aggregates,
            MapReduce<List<Aggregate>, K, V, R> job,
            Watch watch,
            BiConsumer<K, List<R>> results);

    @Override
    void close();
}
