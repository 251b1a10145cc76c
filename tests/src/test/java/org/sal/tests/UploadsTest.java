package org.sal.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sal.tests.TestJars.module;
import static org.sal.tests.TestJars.needs;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sal.api.Context;
import org.sal.api.Result;
import org.sal.api.SalException;
import org.sal.engine.Conflict;
import org.sal.engine.NotFound;
import org.sal.engine.jobs.ContinuousModules;
import org.sal.engine.jobs.JobRequest;
import org.sal.engine.jobs.JobStatus;
import org.sal.engine.modules.LoadedJar;
import org.sal.engine.modules.ModuleInfo;
import org.sal.engine.modules.ModuleLibrary;
import org.sal.engine.modules.ModuleThread;
import org.sal.engine.modules.Quarantine;
import org.sal.storage.state.ServerFiles;

/** JARs that come and go while jobs run. */
class UploadsTest {
    @TempDir
    Path data;

    @Test
    void oneUploadedModuleReadsAnothersResultThroughReplacementsAndARestart() {
        try (JobLab lab = new JobLab(data)) {
            byte[] reader = module(
                    "reader",
                    "return titled(\"read \" + context.pool().result(\"base\").findings().get(0).title());",
                    needs("base"));
            assertThatThrownBy(() -> lab.library.upload(reader)).hasMessageContaining("needs the module base");
            lab.library.upload(module("base", "return titled(\"one\");"));
            lab.library.upload(reader);
            assertThat(lab.title(lab.run("reader"))).isEqualTo("read one");

            lab.library.upload(module("base", "return titled(\"two\");"));
            assertThat(lab.title(lab.run("reader"))).isEqualTo("read two");
            assertThatThrownBy(() -> lab.library.upload(module("base", "return null;", needs("reader"))))
                    .hasMessageContaining("in a circle");
            assertThatThrownBy(() -> lab.library.remove("base"))
                    .isInstanceOf(Conflict.class)
                    .hasMessageContaining("remove reader first");
        }
        try (JobLab lab = new JobLab(data)) {
            assertThat(lab.title(lab.run("reader"))).isEqualTo("read two");
            assertThat(lab.library.remove("reader").removed()).containsExactly("reader");
            lab.library.remove("base");
            assertThatThrownBy(() -> lab.library.remove("base")).isInstanceOf(NotFound.class);
            assertThatThrownBy(() -> lab.library.remove("incidents")).hasMessageContaining("built in");
            assertThat(lab.jarsOnDisk()).isEmpty();
        }
    }

    @Test
    void aBadJarIsRefusedWithTheReasonAndChangesNothing() {
        Map<String, byte[]> classes = TestJars.classes("demo", "return titled(\"intact\");");
        byte[] good = TestJars.jar("1", "1.0", classes);
        Map<String, byte[]> classless = new HashMap<>(classes);
        classless.remove("Made.class");
        Map<String, byte[]> reasons = new LinkedHashMap<>();
        reasons.put("not a whole JAR", Arrays.copyOf(good, good.length / 2));
        reasons.put("is not a whole JAR", new byte[0]);
        reasons.put(
                "checksum of Made.class",
                new String(good, ISO_8859_1).replace("intact", "broken").getBytes(ISO_8859_1));
        reasons.put("needs version 2 of the API", TestJars.jar("2", "1.0", classes));
        reasons.put("has no module", TestJars.jar("1", "1.0", Map.of()));
        reasons.put("Made not found", TestJars.jar("1", "1.0", classless));
        reasons.put(
                "no licence",
                module("demo", "return null;", "public Made() { throw new IllegalStateException(\"no licence\"); }"));
        reasons.put(
                "no table", module("demo", "return null;", "static { if (true) { throw new Error(\"no table\"); } }"));
        reasons.put(
                "default of demo.gap",
                module(
                        "demo",
                        "return null;",
                        "public List<Parameter<?>> parameters() { return List.of(Parameter.duration(\"gap\", \"soon\", \"\")); }"));
        reasons.put("cannot be a module's id", module("Demo", "return null;"));
        reasons.put("is built in", module("incidents", "return null;"));
        try (JobLab lab = new JobLab(data)) {
            lab.library.upload(good);
            List<ModuleInfo> before = lab.library.list();
            reasons.forEach((reason, jar) -> assertThatThrownBy(() -> lab.library.upload(jar))
                    .isInstanceOf(SalException.class)
                    .hasMessageContaining(reason)
                    .hasMessageNotContaining(data.toString()));
            assertThat(lab.library.list()).isEqualTo(before);
            assertThat(lab.jarsOnDisk()).containsExactly(LoadedJar.hashOf(good) + ".jar");
            assertThat(lab.title(lab.run("demo"))).isEqualTo("intact");
        }
    }

    @Test
    void aJarThatNoLongerLoadsIsListedWithTheReasonUntilItIsReplaced() throws IOException {
        byte[] base = module("base", "return titled(\"base\");");
        try (JobLab lab = new JobLab(data)) {
            lab.library.upload(base);
            lab.library.upload(module("reader", "return titled(\"reader\");", needs("base")));
            Files.delete(lab.serverFolder.resolve("modules/" + LoadedJar.hashOf(base) + ".jar"));
        }
        try (JobLab lab = new JobLab(data)) {
            assertThat(lab.uploadedIds()).containsExactly("base", "reader");
            assertThatThrownBy(() -> lab.submit("base")).hasMessageContaining("cannot read the JAR of base");
            assertThatThrownBy(() -> lab.submit("reader")).hasMessageContaining("needs the module base");
            lab.library.upload(base);
            assertThat(lab.title(lab.run("reader"))).isEqualTo("reader");
        }
    }

    @Test
    void anUploadWhoseIdLaterBecomesBuiltInGivesWayAndCanBeRemoved() {
        new ModuleLibrary(List.of(), ServerFiles.folderIn(data), new Quarantine(JobLab.AMPLE))
                .upload(module("aggregate", "return titled(\"mine\");"));
        try (JobLab lab = new JobLab(data)) {
            assertThat(lab.result(lab.run("aggregate")).get("findings")).isEmpty();
            lab.library.remove("aggregate");
            assertThat(lab.jarsOnDisk()).isEmpty();
            assertThat(lab.run("aggregate").state()).isEqualTo(JobStatus.State.DONE);
        }
    }

    @Test
    void aRunningJobEndsOnItsOwnVersionAndCanStillLoadClasses() {
        try (JobLab lab = new JobLab(data)) {
            lab.library.upload(module(
                    "demo", "hangUntil(\"replaced\"); return titled(new Late().toString());", "record Late() {}"));
            String old = lab.submit("demo");
            Served.until("the old version to run", () -> Boolean.getBoolean("replaced.reached"));
            lab.library.upload(module("demo", "return titled(\"new\");"));
            assertThat(lab.title(lab.run("demo"))).isEqualTo("new");
            assertThat(lab.jarsOnDisk()).hasSize(2);
            System.setProperty("replaced", "true");
            assertThat(lab.title(lab.ended(old))).isEqualTo("Late[]");
            assertThat(lab.jarsOnDisk()).hasSize(1);
        }
    }

    @Test
    void afterTwoHundredReplacementsUnderLoadNoJobHasFailedAndTheOldLoadersAreCollected() throws Exception {
        // It leaves what it can behind: a thread local on every thread, a shared value, and findings described on
        // demand.
        Map<String, byte[]> classes =
                TestJars.classes("demo", """
                LEFT.set(this);
                context.shared(Made.class, () -> this);
                return Result.of(context.compute().each(context.aggregates(new Grouping(List.of("classification_text"), Times.UNLIMITED)), group -> {
                    LEFT.set(this);
                    return Finding.of(group.count(), List.of(group), () -> new Description.Plain(id() + group.key(), List.of()));
                }));
                """, "static final ThreadLocal<Object> LEFT = new ThreadLocal<>();");
        List<WeakReference<Object>> loaders = new ArrayList<>();
        List<JobStatus> ended = new CopyOnWriteArrayList<>();
        AtomicBoolean replacing = new AtomicBoolean(true);
        ExecutorService analysts = Executors.newFixedThreadPool(3);
        try (JobLab lab = new JobLab(data);
                ContinuousModules continuous =
                        new ContinuousModules(lab.runner, lab.store, events -> events, lab.serverFolder, run -> {})) {
            lab.add("classification_text\n" + "a\nb\na\n".repeat(1000));
            lab.library.upload(TestJars.jar("1", "0", classes));
            continuous.choose(List.of(JobRequest.of("demo")));
            List<Future<?>> load = IntStream.range(0, 3)
                    .<Future<?>>mapToObj(analyst -> analysts.submit(() -> {
                        while (replacing.get()) {
                            JobStatus job = lab.run("demo");
                            assertThat(lab.title(job)).isEqualTo("demo[Text[text=a]]");
                            ended.add(job);
                        }
                    }))
                    .toList();
            for (int version = 1; version <= 200; version++) {
                loaders.add(loaderOf(lab));
                int jobsBefore = ended.size();
                lab.library.upload(TestJars.jar("1", Integer.toString(version), classes));
                Served.until(
                        "one more job",
                        () -> ended.size() > jobsBefore || load.stream().anyMatch(Future::isDone));
            }
            replacing.set(false);
            for (Future<?> analyst : load) {
                analyst.get();
            }
            assertThat(ended)
                    .hasSizeGreaterThanOrEqualTo(200)
                    .extracting(JobStatus::state)
                    .containsOnly(JobStatus.State.DONE);
            assertThat(ended.stream().map(JobStatus::version).distinct()).hasSizeGreaterThan(50);
            Served.until("the old loaders to be collected", () -> {
                System.gc();
                return loaders.stream().allMatch(loader -> loader.refersTo(null));
            });
            assertThat(loaders).hasSize(200);
            assertThat(lab.jarsOnDisk()).hasSize(1);
            assertThat(continuous.latest("demo").state()).isEqualTo(JobStatus.State.DONE);
        } finally {
            replacing.set(false);
            analysts.shutdown();
        }
    }

    /** A module runs with its own loader as the thread's, which is where the context sees it. */
    private static WeakReference<Object> loaderOf(JobLab lab) {
        AtomicReference<WeakReference<Object>> seen = new AtomicReference<>();
        Context spy = (Context) Proxy.newProxyInstance(
                Context.class.getClassLoader(), new Class<?>[] {Context.class}, (proxy, method, arguments) -> {
                    ClassLoader loader = Thread.currentThread().getContextClassLoader();
                    assertThat(loader.loadClass("Made").getClassLoader()).isSameAs(loader);
                    seen.set(new WeakReference<>(loader));
                    throw new SalException("seen");
                });
        try (ModuleLibrary.Lease lease = lab.library.lease()) {
            ModuleThread<Result> thread = new ModuleThread<>(
                    "it failed", () -> lease.registry().get("demo").run(spy));
            assertThat(thread.endsWithin(JobLab.AMPLE)).isTrue();
            assertThatThrownBy(thread::result).hasMessage("seen");
        }
        return seen.get();
    }

    @Test
    void aJarThatLoopsWhileLoadingIsQuarantinedUntilItEnds() {
        byte[] looping = module("demo", "return titled(\"loaded\");", "static { hangUntil(\"loading\"); }");
        try (JobLab lab = new JobLab(data, JobLab.AMPLE, Duration.ofSeconds(2), 10)) {
            for (int attempt = 0; attempt < 2; attempt++) {
                assertThatThrownBy(() -> lab.library.upload(looping))
                        .hasMessageContaining("quarantined, as it did not load within 2s");
                assertThat(lab.library.quarantine().all()).hasSize(1);
            }
            assertThat(lab.uploadedIds()).isEmpty();
            System.setProperty("loading", "true");
            Served.until(
                    "the quarantine to end",
                    () -> lab.library.quarantine().all().isEmpty());
        }
    }
}
