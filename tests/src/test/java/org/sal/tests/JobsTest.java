package org.sal.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sal.tests.TestJars.module;
import static org.sal.tests.TestJars.needs;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sal.api.Resource;
import org.sal.engine.Conflict;
import org.sal.engine.NotFound;
import org.sal.engine.jobs.ContinuousModules;
import org.sal.engine.jobs.JobHistory;
import org.sal.engine.jobs.JobQueue;
import org.sal.engine.jobs.JobRequest;
import org.sal.engine.jobs.JobStatus;
import org.sal.engine.jobs.JobStatus.State;
import org.sal.engine.modules.ModuleInfo;
import org.sal.engine.modules.Quarantine;

/** The queue, modules that misbehave, and those that run continuously. */
class JobsTest {
    private static final String ENDLESS =
            "while (true) { context.progress(3, 7); java.util.concurrent.locks.LockSupport.parkNanos(5_000_000); }";

    @TempDir
    Path data;

    @Test
    void jobsRunSideBySideWaitTheirTurnShowProgressAndCanBeCancelled() {
        try (JobLab lab = new JobLab(data)) {
            lab.library.upload(module("endless", ENDLESS));
            List<String> running = List.of(lab.submit("endless"), lab.submit("endless"));
            Served.until(
                    "both to run",
                    () -> running.stream().allMatch(id -> lab.jobs.get(id).progress() != null));
            assertThat(lab.jobs.get(running.get(0)).progress()).isEqualTo(new JobStatus.JobProgress("endless", 3, 7));

            List<String> waiting = Stream.generate(() -> lab.submit("aggregate"))
                    .limit(JobQueue.MOST_WAITING)
                    .toList();
            assertThatThrownBy(() -> lab.submit("aggregate")).isInstanceOf(JobQueue.Full.class);
            lab.add("creation_time,classification_text\n2026-03-09T14:00:00Z,stored while both slots are taken\n");
            assertThat(lab.jobs.count(State.QUEUED)).isEqualTo(waiting.size());

            assertThat(lab.jobs.cancel(waiting.get(0)).state()).isEqualTo(State.CANCELLED);
            assertThat(lab.jobs.cancel(running.get(0)).state()).isEqualTo(State.CANCELLED);
            assertThat(lab.title(lab.ended(waiting.get(waiting.size() - 1)))).contains("stored while");
            assertThat(lab.jobs.cancel(waiting.get(1)).state()).isEqualTo(State.DONE);
            assertThat(lab.jobs.get(waiting.get(0)).started()).isNull();
            assertThat(lab.jobs.get(running.get(0)).state()).isEqualTo(State.CANCELLED);
            assertThat(lab.jobs.get(running.get(1)).state()).isEqualTo(State.RUNNING);
            assertThat(lab.library.quarantine().all()).isEmpty();
        }
    }

    @Test
    void aModuleThatThrowsOrReturnsTooMuchFailsOnlyItsOwnJob() {
        Map<String, String> reasons = Map.of(
                "throw new IllegalStateException(\"out of tea\");",
                        "the module bad failed: java.lang.IllegalStateException: out of tea",
                "return run(context);", "StackOverflowError",
                "return titled(\"\" + new long[Integer.MAX_VALUE].length);", "OutOfMemoryError",
                "throw new java.util.concurrent.CancellationException(\"unasked\");", "unasked",
                "throw new SalException(\"\") { public String getMessage() { throw new Error(\"speechless, as a test demands\"); } };",
                        "gave no reason",
                "return null;", "it gave no result",
                "return titled(\"x\".repeat(17 << 20));", "larger than 16.0 MB",
                "return Result.of(Collections.nCopies(10_000_001, titled(\"x\").findings().get(0)));",
                        "the limit is 10,000,000");
        try (JobLab lab = new JobLab(data)) {
            reasons.forEach((body, reason) -> {
                lab.library.upload(module("bad", body));
                JobStatus job = lab.run("bad");
                assertThat(job.state()).isEqualTo(State.FAILED);
                assertThat(job.error()).contains(reason);
            });
            assertThat(lab.run("incidents").state()).isEqualTo(State.DONE);
        }
    }

    @Test
    void aModuleThatLoopsIsQuarantinedWithItsDependentsUntilItIsReplaced() {
        try (JobLab lab = new JobLab(data, Duration.ofSeconds(2), Duration.ofSeconds(2), 10)) {
            lab.library.upload(module("deaf", "hangUntil(\"looping\"); return null;"));
            lab.library.upload(module("reader", "return titled(\"read\");", needs("deaf")));
            lab.library.upload(module("endless", ENDLESS));
            String obedient = lab.submit("endless");
            assertThat(lab.run("reader").error())
                    .startsWith("deaf 1.0+")
                    .contains("quarantined, as it did not stop after the time limit");
            assertThat(lab.ended(obedient).error()).contains("endless was stopped at the time limit of 2s");
            assertThat(lab.library.list())
                    .filteredOn(module -> module.problem() != null)
                    .extracting(ModuleInfo::id)
                    .containsExactly("deaf");
            assertThatThrownBy(() -> lab.submit("reader"))
                    .isInstanceOf(Conflict.class)
                    .hasMessageContaining("quarantined");

            lab.library.upload(module("deaf", "return titled(\"mended\");"));
            assertThat(lab.title(lab.run("reader"))).isEqualTo("read");
            assertThat(lab.library.quarantine().all())
                    .extracting(Quarantine.Runaway::name)
                    .containsExactly("deaf");

            lab.library.upload(module(
                    "vague",
                    "return null;",
                    "public Optional<String> lacks(Environment known) { hangUntil(\"looping\"); return null; }"));
            assertThatThrownBy(() -> lab.submit("vague")).hasMessageContaining("did not say what it lacks");
            System.setProperty("looping", "true");
            Served.until(
                    "the quarantine to end",
                    () -> lab.library.quarantine().all().isEmpty());
        }
    }

    @Test
    void theLatestResultsOutliveARestartAndAnInterruptedJobSaysSo() {
        List<JobStatus> done;
        String interrupted;
        try (JobLab lab = new JobLab(data, JobLab.AMPLE, JobLab.AMPLE, 3)) {
            lab.library.upload(module("quick", "return titled(\"kept\");"));
            lab.library.upload(module("endless", ENDLESS));
            done = Stream.generate(() -> lab.run("quick")).limit(4).toList();
            assertThatThrownBy(() -> lab.jobs.get(done.get(0).id())).isInstanceOf(NotFound.class);
            interrupted = lab.submit("endless");
        }
        try (JobLab lab = new JobLab(data, JobLab.AMPLE, JobLab.AMPLE, 3)) {
            assertThat(lab.jobs.list())
                    .extracting(JobStatus::id)
                    .containsExactly(interrupted, done.get(3).id(), done.get(2).id());
            assertThat(lab.jobs.get(interrupted).error()).contains("the server stopped");
            assertThat(lab.jobs.get(done.get(3).id())).isEqualTo(done.get(3));
            assertThat(lab.title(done.get(3))).isEqualTo("kept");
            assertThat(lab.serverFolder.resolve("jobs").toFile().list()).hasSize(5);
            JobHistory unused = new JobHistory(lab.serverFolder, 3, 1, Assertions::fail);
            assertThat(lab.serverFolder.resolve("jobs").toFile().list()).containsExactly(interrupted + ".job");
        }
    }

    @Test
    void continuousModulesFollowChangesAndOneThatHangsHoldsUpNoOther() {
        List<ContinuousModules.LatestRun> runs = new CopyOnWriteArrayList<>();
        try (JobLab lab = new JobLab(data);
                ContinuousModules continuous =
                        new ContinuousModules(lab.runner, lab.store, events -> events, lab.serverFolder, runs::add)) {
            lab.library.upload(module("endless", ENDLESS));
            lab.library.upload(
                    module(
                            "count",
                            "return titled(context.events().size() + \" events, \" + context.pool().environment().hosts().size() + \" hosts\");"));
            List<JobRequest> chosen = List.of(JobRequest.of("endless"), JobRequest.of("count"));
            continuous.choose(chosen);
            assertThatThrownBy(() -> continuous.choose(List.of(JobRequest.of("cuont"))))
                    .hasMessageContaining("count");
            assertThat(continuous.chosen()).isEqualTo(chosen);

            Consumer<String> await = text -> Served.until(
                    text, () -> String.valueOf(continuous.latest("count")).contains(text));
            await.accept("0 events, 0 hosts");
            lab.add("classification_text\na\nb\n");
            await.accept("2 events, 0 hosts");
            lab.environment.change(
                    List.of(new Resource("net.yaml", "hosts: {web: {addresses: [192.0.2.1]}}".getBytes(UTF_8))),
                    List.of());
            await.accept("2 events, 1 hosts");
            assertThat(lab.title(lab.run("count"))).isEqualTo("2 events, 1 hosts");
            lab.library.remove("count");
            await.accept("there is no module 'count'");
            assertThat(runs).hasSize(4);
            for (int i = 1; i < runs.size(); i++) {
                ContinuousModules.LatestRun before = runs.get(i - 1);
                assertThat(Duration.between(before.finished(), runs.get(i).started()))
                        .isGreaterThanOrEqualTo(Duration.between(before.started(), before.finished()));
            }
            assertThat(continuous.latest("endless").state()).isEqualTo(State.QUEUED);
        }
    }
}
