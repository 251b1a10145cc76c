package org.sal.api;

import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Work that splits over the input and merges by key.
 *
 * <p>It must be a named class, best a record of its settings: a cluster gets it serialized, and sends keys, values and
 * results through the codecs. There, keys meet by their bytes, so equal keys must give equal bytes.
 *
 * @param <I> a part of the input
 * @param <K> the key, whose order agrees with its {@code equals} and whose hash is the same in every process, as an
 *     enum's is not; it holds values, never a batch's ids
 * @param <V> what is known about one key
 * @param <R> a result
 */
public interface MapReduce<I, K extends Comparable<? super K>, V, R> extends Serializable {
    void map(I input, BiConsumer<K, V> emit);

    /** Merges two values of one key, and may reuse either. The order of merging must not change what is reduced. */
    V combine(V first, V second);

    void reduce(K key, V value, Consumer<R> emit);

    Codec<K> keyCodec();

    Codec<V> valueCodec();

    Codec<R> resultCodec();
}
