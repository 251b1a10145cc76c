package org.sal.web.jobs;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.engine.jobs.ContinuousModules;
import org.sal.engine.jobs.JobQueue;
import org.sal.engine.jobs.JobStatus;
import org.sal.engine.modules.ModuleLibrary;
import org.springframework.stereotype.Component;

/** Counts and times the runs of modules. */
@Component
final class RunMetrics {
    private final MeterRegistry meters;

    RunMetrics(MeterRegistry meters, ModuleLibrary library) {
        this.meters = meters;
        Gauge.builder(
                        "sal.modules.uploaded",
                        () -> library.list().stream()
                                .filter(module -> !module.builtIn())
                                .count())
                .register(meters);
        Gauge.builder(
                        "sal.modules.quarantined",
                        () -> library.quarantine().all().size())
                .register(meters);
    }

    JobQueue watch(JobQueue jobs) {
        for (JobStatus.State state : List.of(JobStatus.State.QUEUED, JobStatus.State.RUNNING)) {
            Gauge.builder("sal.jobs.pending", () -> jobs.count(state))
                    .tag("state", state.toString())
                    .register(meters);
        }
        return jobs;
    }

    void jobEnded(JobStatus job) {
        record("sal.jobs.ended", String.valueOf(job.request().module()), job.state(), job.started(), job.finished());
    }

    void continuousRunEnded(ContinuousModules.LatestRun run) {
        record("sal.continuous.runs", run.module(), run.state(), run.started(), run.finished());
    }

    private void record(
            String name, String module, JobStatus.State state, @Nullable Instant start, @Nullable Instant end) {
        meters.timer(name, "module", module, "state", state.toString())
                .record(start == null || end == null ? Duration.ZERO : Duration.between(start, end));
    }
}
