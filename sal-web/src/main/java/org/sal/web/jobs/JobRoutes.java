package org.sal.web.jobs;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.engine.jobs.JobQueue;
import org.sal.engine.jobs.JobRequest;
import org.sal.engine.jobs.JobStatus;
import org.sal.web.api.Problems;
import org.sal.web.security.Audit;
import org.sal.web.security.Caller;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/jobs")
final class JobRoutes {
    private static final Duration PAUSE_WHEN_FULL = Duration.ofSeconds(5);
    private static final int MOST_LISTED = 10_000;

    private final JobQueue jobs;

    record JobAnswer(
            @JsonUnwrapped JobStatus status,

            @JsonRawValue @Schema(implementation = Object.class) @Nullable
            String result) {}

    JobRoutes(JobQueue jobs) {
        this.jobs = jobs;
    }

    @Operation(summary = "Queue a run of a module on the stored events")
    @PostMapping
    @ResponseStatus(HttpStatus.ACCEPTED)
    JobStatus submit(@RequestBody JobRequest request) {
        try {
            JobStatus job = jobs.submit(request, Caller.current().name());
            Audit.note("job " + job.id() + " of " + request.module());
            return job;
        } catch (JobQueue.Full full) {
            throw Problems.busy(String.valueOf(full.getMessage()), PAUSE_WHEN_FULL);
        }
    }

    @Operation(summary = "The jobs without their results, newest first")
    @GetMapping
    List<JobStatus> list(@RequestParam(defaultValue = "100") int limit) {
        return jobs.list().stream()
                .limit(Problems.within("limit", limit, MOST_LISTED))
                .toList();
    }

    @Operation(summary = "A job's state and progress, and its result once it is done")
    @GetMapping("/{id}")
    JobAnswer get(@PathVariable String id) {
        return withResult(jobs.get(id));
    }

    @Operation(summary = "Cancel a job, unless it has ended")
    @DeleteMapping("/{id}")
    JobAnswer cancel(@PathVariable String id) {
        return withResult(jobs.cancel(id));
    }

    private JobAnswer withResult(JobStatus job) {
        return new JobAnswer(job, jobs.resultOf(job).orElse(null));
    }
}
