package org.sal.modules.common.detection;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.sal.api.Batch;
import org.sal.api.Compute;

/** What was found in each batch, for as long as the batch lives. What is kept must not refer to its batch. */
public final class BatchMemory<T> {
    private final Map<Batch, T> known = Collections.synchronizedMap(new WeakHashMap<>());

    /** What was found in each of the batches. Only new ones are searched. */
    public List<T> of(List<Batch> batches, Compute compute, Function<Batch, T> search) {
        return compute.each(batches, batch -> {
            T found = known.get(batch);
            if (found == null) {
                found = search.apply(batch);
                known.put(batch, found);
            }
            return found;
        });
    }
}
