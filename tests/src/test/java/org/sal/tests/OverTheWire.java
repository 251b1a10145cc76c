package org.sal.tests;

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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.sal.api.AnalysisModule;
import org.sal.api.Batch;
import org.sal.api.Codec;
import org.sal.api.Compute;
import org.sal.api.Context;
import org.sal.api.MapReduce;
import org.sal.api.Snapshot;
import org.sal.engine.jobs.ModuleRun;
import org.sal.engine.modules.ModuleRegistry;

/** Runs a module as a cluster would: its job is serialized, and every key, value and result passes its codec. */
final class OverTheWire {
    private OverTheWire() {}

    static ModuleRun run(Lab lab, String id, String... settings) {
        AnalysisModule module = Lab.BUILT_IN.get(id);
        AnalysisModule wired =
                replacing(AnalysisModule.class, module, "run", arguments -> module.run(wired((Context) arguments[0])));
        return lab.job(new ModuleRegistry(List.of(wired)), id, settings).run().get(0);
    }

    @SuppressWarnings("unchecked")
    private static Context wired(Context context) {
        Compute compute = replacing(
                Compute.class,
                context.compute(),
                "overEvents",
                arguments -> mapReduce((MapReduce<Batch, Comparable<Object>, ?, ?>) arguments[0], context.events()));
        return replacing(Context.class, context, "compute", arguments -> compute);
    }

    private static <T> T replacing(Class<T> type, T real, String name, Function<Object[], Object> replacement) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> method.getName().equals(name)
                        ? replacement.apply(arguments)
                        : method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(real, arguments)));
    }

    private static <K extends Comparable<? super K>, V, R> List<R> mapReduce(
            MapReduce<Batch, K, V, R> local, Snapshot events) {
        MapReduce<Batch, K, V, R> job = serialized(local);
        Map<K, V> values = new TreeMap<>();
        events.batches()
                .forEach(batch -> job.map(
                        batch,
                        (key, value) ->
                                values.merge(sent(key, job.keyCodec()), sent(value, job.valueCodec()), job::combine)));
        List<R> results = new ArrayList<>();
        values.forEach((key, value) -> job.reduce(key, value, result -> results.add(sent(result, job.resultCodec()))));
        return results;
    }

    private static <T> T sent(T value, Codec<T> codec) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            codec.write(value, new DataOutputStream(bytes));
            return codec.read(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }

    @SuppressWarnings("unchecked")
    private static <T> T serialized(T job) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(job);
            }
            return (T)
                    new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
                        @Override
                        protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
                            return Class.forName(
                                    type.getName(), false, job.getClass().getClassLoader());
                        }
                    }.readObject();
        } catch (IOException | ClassNotFoundException failed) {
            throw new IllegalStateException(failed);
        }
    }
}
