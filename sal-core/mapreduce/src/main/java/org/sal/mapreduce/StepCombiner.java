package org.sal.mapreduce;

import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.sal.api.Codec;
import org.sal.api.Context;
import org.sal.api.MapReduce;

/** The combine of a module's {@link MapReduce}. A key with one value passes as it is. */
public final class StepCombiner extends Reducer<BytesWritable, BytesWritable, BytesWritable, BytesWritable> {
    @Override
    public void run(Context task) throws IOException, InterruptedException {
        Tasks.guard(task, () -> {
            MapReduce<Object, ?, Object, Object> step = Tasks.<String>stepOf(task);
            Codec<Object> codec = step.valueCodec();
            Coder coder = Coder.forTask();
            while (task.nextKey()) {
                Iterator<BytesWritable> values = task.getValues().iterator();
                BytesWritable first = values.next();
                if (values.hasNext()) {
                    Object value = coder.decode(codec, first);
                    while (values.hasNext()) {
                        value = step.combine(value, coder.decode(codec, values.next()));
                    }
                    first = coder.encode(codec, value);
                }
                task.write(task.getCurrentKey(), first);
            }
        });
    }
}
