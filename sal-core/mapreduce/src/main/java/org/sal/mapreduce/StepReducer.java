package org.sal.mapreduce;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.api.Context;
import org.sal.api.MapReduce;

/** The reduce of a module's {@link MapReduce}. It writes each key with its results, and then how many bytes it got. */
public final class StepReducer<K extends Comparable<? super K>>
        extends Reducer<BytesWritable, BytesWritable, BytesWritable, BytesWritable> {
    static final String LOAD = "load";

    @Override
    public void run(Context task) throws IOException, InterruptedException {
        Tasks.guard(task, () -> {
            MapReduce<Object, K, Object, Object> step = Tasks.stepOf(task);
            Codec<K> keys = step.keyCodec();
            Codec<Object> values = step.valueCodec();
            Codec<List<Object>> lists = Codecs.listOf(step.resultCodec());
            Coder coder = Coder.forTask();
            long load = 0;
            for (long count = 0; task.nextKey(); count++) {
                if (count % 64 == 0) {
                    Tasks.endIfStopped(task);
                }
                Object value = null;
                for (BytesWritable bytes : task.getValues()) {
                    load += (long) task.getCurrentKey().getLength() + bytes.getLength();
                    Object next = coder.decode(values, bytes);
                    value = value == null ? next : step.combine(value, next);
                }
                List<Object> results = new ArrayList<>();
                step.reduce(coder.decode(keys, task.getCurrentKey()), requireNonNull(value), results::add);
                if (!results.isEmpty()) {
                    task.write(task.getCurrentKey(), coder.encode(lists, results));
                }
            }
            JobFiles.of(task.getConfiguration())
                    .write(
                            Tasks.sideFile(
                                    LOAD, task.getTaskAttemptID().getTaskID().getId(), task),
                            load);
        });
    }
}
