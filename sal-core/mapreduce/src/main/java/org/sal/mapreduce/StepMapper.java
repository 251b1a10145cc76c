package org.sal.mapreduce;

import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.sal.api.Codec;
import org.sal.api.Context;
import org.sal.api.MapReduce;

/** The map of a module's {@link MapReduce}. It combines within each part before anything becomes bytes. */
public final class StepMapper<K extends Comparable<? super K>>
        extends Mapper<NullWritable, Serializable, BytesWritable, BytesWritable> {
    @Override
    protected void map(NullWritable none, Serializable share, Context task) throws IOException, InterruptedException {
        Tasks.guard(task, () -> {
            MapReduce<Object, K, Object, Object> step = Tasks.stepOf(task);
            Codec<K> keys = step.keyCodec();
            Codec<Object> values = step.valueCodec();
            Coder coder = Coder.forTask();
            ((Parts) share).forEach(JobFiles.of(task.getConfiguration()).files(), (part, bytes) -> {
                Map<K, Object> combined = new HashMap<>();
                step.map(part, (key, value) -> combined.merge(key, value, step::combine));
                for (Map.Entry<K, Object> entry : combined.entrySet()) {
                    task.write(coder.encode(keys, entry.getKey()), coder.encode(values, entry.getValue()));
                }
                Tasks.mapped(bytes, task);
            });
        });
    }
}
