package org.sal.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sal.api.AnalysisModule;
import org.sal.api.Batch;
import org.sal.api.Buffers;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.api.Column;
import org.sal.api.Context;
import org.sal.api.Description;
import org.sal.api.Finding;
import org.sal.api.Kernel;
import org.sal.api.MapReduce;
import org.sal.api.Result;
import org.sal.api.SalException;
import org.sal.engine.jobs.Job;
import org.sal.engine.jobs.ModuleRun;
import org.sal.engine.modules.ModuleJars;
import org.sal.engine.modules.ModuleRegistry;
import org.sal.storage.memory.MemoryStore;

/** What the engine promises to a module's author. */
class ModulesTest {
    private static final Lab LAB = new Lab("classification_text,n\n" + "a,1\nb,2\na,3\n".repeat(10));

    private record Custom(String id, Reads reads, List<String> dependencies, Function<Context, Result> body)
            implements AnalysisModule {
        @Override
        public String description() {
            return "For a test.";
        }

        @Override
        public Result run(Context context) {
            return body.apply(context);
        }
    }

    private record SumBySignature() implements MapReduce<Batch, String, Long, String> {
        @Override
        public void map(Batch batch, BiConsumer<String, Long> emit) {
            Column signatures = batch.column("classification_text");
            long[] numbers = batch.column("n").numbers(0);
            for (int row = 0; row < batch.size(); row++) {
                emit.accept(signatures.at(row).text(), numbers[row]);
            }
        }

        @Override
        public Long combine(Long first, Long second) {
            return first + second;
        }

        @Override
        public void reduce(String key, Long sum, Consumer<String> emit) {
            emit.accept(key + "=" + sum);
        }

        @Override
        public Codec<String> keyCodec() {
            return Codecs.TEXT;
        }

        @Override
        public Codec<Long> valueCodec() {
            return Codecs.LONG;
        }

        @Override
        public Codec<String> resultCodec() {
            return Codecs.TEXT;
        }
    }

    private static Custom module(String id, Function<Context, List<String>> notes, String... dependencies) {
        return new Custom(
                id,
                AnalysisModule.Reads.EVENTS,
                List.of(dependencies),
                context -> Result.of(List.of()).withNotes(notes.apply(context)));
    }

    private static Job job(AnalysisModule... modules) {
        return LAB.job(new ModuleRegistry(List.of(modules)), modules[0].id());
    }

    @Test
    void aModuleReadsItsDependencysMapReduceResultFromThePool() {
        List<ModuleRun> runs = job(
                        module(
                                "reader",
                                context -> context.pool().result("sums").notes(),
                                "sums"),
                        module("sums", context -> context.compute().overEvents(new SumBySignature())))
                .run();
        assertThat(runs).extracting(ModuleRun::module).containsExactly("reader", "sums");
        assertThat(runs.get(0).result().notes()).containsExactly("a=40", "b=20");
    }

    @Test
    void modulesOfOneJobShareAValue() {
        AtomicInteger made = new AtomicInteger();
        Function<Context, List<String>> notes =
                context -> List.of(context.shared(String.class, () -> "value " + made.incrementAndGet()));
        for (String expected : List.of("value 1", "value 2")) {
            assertThat(job(module("a", notes, "b"), module("b", notes)).run())
                    .flatExtracting(run -> run.result().notes())
                    .containsExactly(expected, expected);
        }
    }

    private static ModuleRun finding(Finding... findings) {
        return job(new Custom(
                        "finder", AnalysisModule.Reads.AGGREGATES, List.of(), context -> Result.of(List.of(findings))))
                .run()
                .get(0);
    }

    private static Finding onDemand(String title, String reason) {
        return Finding.of(1, List.of(), () -> new Description.Plain(title, List.of(reason)));
    }

    @Test
    void findingsDescribedOnDemandRankAndHashLikeWrittenOnes() {
        ModuleRun run = finding(onDemand("b", "x"), onDemand("a", "z"), onDemand("a", "y"));

        assertThat(run.top(3))
                .extracting(finding -> finding.title() + finding.reasons())
                .containsExactly("a[y]", "a[z]", "b[x]");
        assertThat(run.digest())
                .isEqualTo(finding(
                                Finding.of("a", 1, List.of(), List.of("y")),
                                Finding.of("b", 1, List.of(), List.of("x")),
                                Finding.of("a", 1, List.of(), List.of("z")))
                        .digest());
    }

    @Test
    void aWrittenOutFindingNoLongerAsksItsModule() {
        AtomicInteger asked = new AtomicInteger();
        Finding written = Finding.of(
                        1, List.of(), () -> new Description.Plain("call " + asked.incrementAndGet(), List.of()))
                .writtenOut();

        assertThat(List.of(written.title(), written.title())).containsOnly("call 1");
    }

    @Test
    void aFaultInADescriptionFailsTheJobAndNamesTheModule() {
        assertThatThrownBy(() -> finding(Finding.of(1, List.of(), () -> {
                    throw new IllegalStateException("no words");
                })))
                .isInstanceOf(SalException.class)
                .hasMessageContaining("the module finder failed")
                .hasMessageContaining("no words");
    }

    @Test
    void aKernelRunsOncePerItem() {
        int[] squares = new int[1000];
        Kernel square = new Kernel() {
            @Override
            public String source() {
                return "kernel void square(global int *out) { int i = get_global_id(0); out[i] += i * i; }";
            }

            @Override
            public void run(int item, Buffers buffers) {
                buffers.ints(0)[item] += item * item;
            }
        };
        job(module("kernel", context -> {
                    context.compute().run(square, squares.length, new Buffers(squares));
                    return List.of();
                }))
                .run();
        assertThat(squares)
                .isEqualTo(IntStream.range(0, 1000).map(item -> item * item).toArray());
    }

    @Test
    void cyclesAndUndeclaredNeedsAreRefused() {
        assertThatThrownBy(() -> job(module("a", context -> List.of(), "b"), module("b", context -> List.of(), "a")))
                .hasMessageContaining("a -> b -> a");
        assertThatThrownBy(() -> job(module("a", context -> List.of(), "gone")))
                .hasMessageContaining("needs the module gone");
        assertThatThrownBy(() -> job(module(
                                "a", context -> context.pool().result("b").notes()))
                        .run())
                .isInstanceOf(SalException.class)
                .hasMessageContaining("did not declare");
        assertThatThrownBy(() -> job(new Custom(
                                "a",
                                AnalysisModule.Reads.AGGREGATES,
                                List.of(),
                                context -> Result.of(List.of())
                                        .withNotes(context.compute().overEvents(new SumBySignature()))))
                        .run())
                .hasMessageContaining("only aggregates");
    }

    @Test
    void cancellingEndsAModuleAtItsNextBatch() {
        AtomicReference<Job> job = new AtomicReference<>();
        AtomicInteger seen = new AtomicInteger();
        job.set(job(module("endless", context -> {
            context.events().batches().forEach(batch -> {
                seen.incrementAndGet();
                job.get().cancel();
            });
            return List.of();
        })));
        assertThatThrownBy(() -> job.get().run()).isInstanceOf(CancellationException.class);
        assertThat(seen).hasValue(1);
    }

    @Test
    void builtInModulesSeeTheApiAndNothingElseOfOurs() throws ClassNotFoundException {
        ClassLoader loader = Lab.BUILT_IN.get("incidents").getClass().getClassLoader();
        assertThat(loader.loadClass(Finding.class.getName())).isSameAs(Finding.class);
        for (Class<?> hidden : List.of(Job.class, MemoryStore.class, JsonNode.class)) {
            assertThatThrownBy(() -> loader.loadClass(hidden.getName())).isInstanceOf(ClassNotFoundException.class);
        }
    }

    @Test
    void aJarForANewerApiIsRefused(@TempDir Path folder) throws IOException {
        Path jar = folder.resolve("future.jar");
        Manifest manifest =
                new Manifest(new ByteArrayInputStream("Manifest-Version: 1.0\nSal-Api-Version: 99\n".getBytes(UTF_8)));
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            out.putNextEntry(new JarEntry("META-INF/services/" + AnalysisModule.class.getName()));
        }
        assertThatThrownBy(() -> ModuleJars.load(List.of(jar))).hasMessageContaining("needs version 99");
    }
}
