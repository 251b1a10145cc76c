package org.sal.mapreduce;

import java.io.IOException;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.BiConsumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.sal.api.Aggregate;
import org.sal.api.Batch;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.api.MapReduce;
import org.sal.engine.backends.Cluster;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.ReadListener;
import org.sal.formats.ReadOptions;

/** Runs readings and modules' steps as Hadoop jobs, and fetches their results. */
final class HadoopCluster implements Cluster {
    private static final int MAPPERS_OF_A_REDUCER = 4;
    private static final int KEYS_BETWEEN_GLANCES = 4096;

    private final Session session;
    private final Uploads uploads;

    HadoopCluster(Session session) {
        this.session = session;
        uploads = new Uploads(session);
    }

    @Override
    public String description() {
        return session.description;
    }

    @Override
    public synchronized Loaded read(List<Input> inputs, ReadOptions options, ReadListener listener, Watch watch) {
        return attempt(() -> new Parsing(session, inputs, options, watch).run(listener));
    }

    @Override
    public synchronized <K extends Comparable<? super K>, V, R> Shuffle overEvents(
            List<Batch> batches, MapReduce<Batch, K, V, R> step, Watch watch, BiConsumer<K, List<R>> results) {
        return attempt(() -> run(step, uploads.ofEvents(batches, watch), false, watch, results));
    }

    @Override
    public synchronized <K extends Comparable<? super K>, V, R> void overEventsInOrder(
            List<Batch> batches, MapReduce<Batch, K, V, R> step, Watch watch, BiConsumer<K, List<R>> results) {
        attempt(() -> run(step, uploads.ofEvents(batches, watch), true, watch, results));
    }

    @Override
    public synchronized <K extends Comparable<? super K>, V, R> Shuffle overAggregates(
            List<Aggregate> aggregates,
            MapReduce<List<Aggregate>, K, V, R> step,
            Watch watch,
            BiConsumer<K, List<R>> results) {
        return attempt(() -> run(step, uploads.ofAggregates(aggregates, watch), false, watch, results));
    }

    private <T> T attempt(HadoopCalls.Call<T> call) {
        return HadoopCalls.attempt("run a job on " + session.description, call);
    }

    private <K extends Comparable<? super K>, R> Shuffle run(
            MapReduce<?, K, ?, R> step,
            List<Share> shares,
            boolean inOrder,
            Watch watch,
            BiConsumer<K, List<R>> results)
            throws IOException, InterruptedException, ClassNotFoundException {
        if (shares.isEmpty()) {
            return new Shuffle(0, 0, 0);
        }
        int reducers = inOrder ? 1 : reducersFor(shares.size());
        Job job = session.newJob(step.getClass().getSimpleName(), step, shares);
        job.setMapperClass(StepMapper.class);
        job.setCombinerClass(StepCombiner.class);
        job.setReducerClass(StepReducer.class);
        job.setNumReduceTasks(reducers);
        JobFiles files = JobFiles.of(job.getConfiguration());
        session.run(job, step.getClass().getClassLoader(), watch);

        fetch(files, step.keyCodec(), Codecs.listOf(step.resultCodec()), watch, results);
        LongSummaryStatistics loads = new LongSummaryStatistics();
        for (int reducer = 0; reducer < reducers; reducer++) {
            loads.accept(files.read(files.sideFile(StepReducer.LOAD, reducer), Long.class));
        }
        session.files.delete(files.folder(), true);
        return new Shuffle(loads.getSum(), loads.getMax(), reducers);
    }

    /** Hadoop's default is one, so only a larger number is the user's. */
    private int reducersFor(int mappers) {
        int configured = session.settings.getInt(MRJobConfig.NUM_REDUCES, 1);
        if (configured > 1) {
            return configured;
        }
        return session.isLocal
                ? Math.min(mappers, session.threads)
                : Math.max(Math.min(mappers, 2), mappers / MAPPERS_OF_A_REDUCER);
    }

    private <K, R> void fetch(
            JobFiles job, Codec<K> keys, Codec<List<R>> lists, Watch watch, BiConsumer<K, List<R>> results)
            throws IOException {
        Coder coder = Coder.forClient();
        BytesWritable key = new BytesWritable();
        BytesWritable list = new BytesWritable();
        for (FileStatus part :
                session.files.listStatus(job.output(), file -> file.getName().startsWith("part-"))) {
            try (SequenceFile.Reader reader =
                    new SequenceFile.Reader(session.settings, SequenceFile.Reader.file(part.getPath()))) {
                for (long count = 0; reader.next(key, list); count++) {
                    if (count % KEYS_BETWEEN_GLANCES == 0) {
                        watch.progress(1, 1);
                    }
                    results.accept(coder.decode(keys, key), coder.decode(lists, list));
                }
            }
        }
    }

    @Override
    public void close() {
        session.close();
    }
}
