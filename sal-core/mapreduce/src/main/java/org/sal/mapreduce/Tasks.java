package org.sal.mapreduce;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;
import org.sal.api.MapReduce;
import org.sal.api.SalException;
import org.sal.engine.backends.BackendFailure;
import org.sal.engine.modules.ModuleJars;

/** What all our tasks do: find the module's code, show that they are alive, stop when told, and leave word of a failure. */
final class Tasks {
    static final String MODULE_JARS = "sal.module.jars";

    /** The jobs of this process, by their folders. Hadoop gives a task nothing but text to find its client by. */
    private static final Map<String, Local> LOCAL = new ConcurrentHashMap<>();

    /** In a task's own process, the one module that it serves. */
    private static @Nullable ClassLoader sentModule;

    enum Counted {
        BYTES_MAPPED
    }

    /** A job while its client waits for it. The local runner's tasks share that client's classes. */
    static final class Local implements AutoCloseable {
        private final String folder;
        private final ClassLoader module;
        private volatile boolean stopped;

        Local(Configuration job, ClassLoader module) {
            folder = job.get(JobFiles.FOLDER);
            this.module = module;
            LOCAL.put(folder, this);
        }

        void stop() {
            stopped = true;
        }

        @Override
        public void close() {
            LOCAL.remove(folder);
        }
    }

    /** A task's work. */
    interface Body {
        void run() throws IOException, InterruptedException;
    }

    private Tasks() {}

    private static @Nullable Local localOf(TaskAttemptContext task) {
        return LOCAL.get(task.getConfiguration().get(JobFiles.FOLDER));
    }

    static Object workOf(TaskAttemptContext task) throws IOException {
        Local local = localOf(task);
        return JobFiles.of(task.getConfiguration()).readWork(local != null ? local.module : sentModule(task));
    }

    @SuppressWarnings("unchecked") // Only what its own codecs have read is ever passed to it.
    static <K extends Comparable<? super K>> MapReduce<Object, K, Object, Object> stepOf(TaskAttemptContext task)
            throws IOException {
        return (MapReduce<Object, K, Object, Object>) workOf(task);
    }

    private static synchronized ClassLoader sentModule(TaskAttemptContext task) {
        if (sentModule == null) {
            sentModule = ModuleJars.loaderOf(task.getConfiguration().getStringCollection(MODULE_JARS).stream()
                    .map(java.nio.file.Path::of)
                    .toList());
        }
        return sentModule;
    }

    static void endIfStopped(TaskAttemptContext task) {
        Local local = localOf(task);
        if (local != null && local.stopped) {
            throw new CancellationException("the job was stopped");
        }
    }

    /** Asking for the next record is what makes Hadoop take note of a mapper's progress. */
    static void mapped(long bytes, TaskInputOutputContext<?, ?, ?, ?> task) {
        endIfStopped(task);
        task.getCounter(Counted.BYTES_MAPPED).increment(bytes);
        HadoopCalls.attempt("report progress", task::nextKeyValue);
    }

    /** It becomes visible only if this attempt is the one that counts. */
    static Path sideFile(String kind, int number, TaskInputOutputContext<?, ?, ?, ?> task)
            throws IOException, InterruptedException {
        return new Path(FileOutputFormat.getWorkOutputPath(task), kind + "-" + number);
    }

    static void guard(TaskAttemptContext task, Body body) throws IOException, InterruptedException {
        try {
            endIfStopped(task);
            body.run();
        } catch (CancellationException stopped) {
            throw stopped;
        } catch (IOException | RuntimeException | Error failure) {
            // The local runner tries nothing again, yet would run all other tasks.
            Optional.ofNullable(localOf(task)).ifPresent(Local::stop);
            boolean ofCluster = failure instanceof IOException
                    || failure instanceof UncheckedIOException
                    || failure instanceof BackendFailure;
            JobFiles.of(task.getConfiguration())
                    .writeFailure(task.getTaskAttemptID().toString(), ofCluster, explain(failure, task));
            throw failure;
        }
    }

    private static String explain(Throwable failure, TaskAttemptContext task) {
        if (failure instanceof SalException) {
            return String.valueOf(failure.getMessage());
        }
        String start = "a task of the Hadoop job '" + task.getJobName() + "'";
        if (failure instanceof OutOfMemoryError) {
            return start + " ran out of memory; raise "
                    + (localOf(task) != null ? "SAL_HEAP." : "mapreduce.map.memory.mb and mapreduce.reduce.memory.mb.");
        }
        return start + " failed: " + HadoopCalls.firstLine(failure.toString()) + ".";
    }
}
