package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sal.api.AnalysisModule;
import org.sal.api.Codec;
import org.sal.api.Compute;
import org.sal.api.Context;
import org.sal.api.MapReduce;
import org.sal.engine.jobs.ModuleRun;
import org.sal.engine.modules.ModuleRegistry;

/** A cluster gets each job serialized and each key, value and result through its codecs. That must change nothing. */
class AsOnAClusterTest {
    private record Shipped<I, K extends Comparable<? super K>, V, R>(MapReduce<I, K, V, R> job, AtomicInteger results)
            implements MapReduce<I, K, V, R> {
        @Override
        public void map(I input, BiConsumer<K, V> emit) {
            job.map(input, (key, value) -> emit.accept(copy(keyCodec(), key), copy(valueCodec(), value)));
        }

        @Override
        public V combine(V first, V second) {
            return copy(valueCodec(), job.combine(second, first));
        }

        @Override
        public void reduce(K key, V value, Consumer<R> emit) {
            job.reduce(key, value, result -> {
                results.incrementAndGet();
                emit.accept(copy(resultCodec(), result));
            });
        }

        @Override
        public Codec<K> keyCodec() {
            return job.keyCodec();
        }

        @Override
        public Codec<V> valueCodec() {
            return job.valueCodec();
        }

        @Override
        public Codec<R> resultCodec() {
            return job.resultCodec();
        }
    }

    private static <T> T copy(Codec<T> codec, T value) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            codec.write(value, new DataOutputStream(bytes));
            return codec.read(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }

    private static MapReduce<?, ?, ?, ?> serialized(Object job) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(job);
        }
        return (MapReduce<?, ?, ?, ?>)
                new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
                    @Override
                    protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
                        return type.getName().contains("org.sal.modules")
                                ? Class.forName(
                                        type.getName(), false, job.getClass().getClassLoader())
                                : super.resolveClass(type);
                    }
                }.readObject();
    }

    /** Passes calls on, with the context and its compute wrapped likewise, and each job shipped. */
    private static <T> T shipping(Class<T> type, T real, AtomicInteger results) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    for (int i = 0; arguments != null && i < arguments.length; i++) {
                        if (arguments[i] instanceof MapReduce<?, ?, ?, ?> job) {
                            arguments[i] = new Shipped<>(serialized(job), results);
                        }
                        if (arguments[i] instanceof Context context) {
                            arguments[i] = shipping(Context.class, context, results);
                        }
                    }
                    Object result = method.getName().equals("equals")
                            ? System.identityHashCode(proxy) == System.identityHashCode(arguments[0])
                            : method.invoke(real, arguments);
                    return result instanceof Compute compute ? shipping(Compute.class, compute, results) : result;
                }));
    }

    @ParameterizedTest
    @ValueSource(strings = {"prerequisites", "hmm", "qrock"})
    void theDigestStays(String id) {
        Lab lab = new RandomNetwork(new Random(3)).lab();
        AtomicInteger results = new AtomicInteger();
        ModuleRun shipped = lab.job(
                        new ModuleRegistry(List.of(shipping(AnalysisModule.class, Lab.BUILT_IN.get(id), results))),
                        id,
                        id.equals("qrock") ? new String[] {"gap=1h"} : new String[0])
                .run()
                .get(0);
        assertThat(results).hasPositiveValue();
        assertThat(shipped.result().findings()).isNotEmpty();
        assertThat(shipped.digest()).isEqualTo((id.equals("qrock") ? lab.run(id, "gap=1h") : lab.run(id)).digest());
    }
}
