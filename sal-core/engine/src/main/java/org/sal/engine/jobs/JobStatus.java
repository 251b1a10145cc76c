package org.sal.engine.jobs;

import java.time.Instant;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * All about a job but its result.
 *
 * @param by who submitted it
 * @param version that of the module which gave the result
 * @param events how many the module saw
 * @param error why it failed
 */
public record JobStatus(
        String id,
        State state,
        JobRequest request,
        String by,
        Instant submitted,
        @Nullable Instant started,
        @Nullable Instant finished,
        @Nullable JobProgress progress,
        @Nullable String version,
        @Nullable Long events,
        @Nullable String error) {
    /** The last three are final. */
    public enum State {
        QUEUED,
        RUNNING,
        DONE,
        FAILED,
        CANCELLED;

        public boolean isFinal() {
            return this != QUEUED && this != RUNNING;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** How far one module has come in its present step. The total is 0 if it is not known. */
    public record JobProgress(String module, long done, long total) {}

    static JobStatus queued(JobRequest request, String by) {
        return new JobStatus(
                UUID.randomUUID().toString(),
                State.QUEUED,
                request.withoutContent(),
                by,
                Instant.now(),
                null,
                null,
                null,
                null,
                null,
                null);
    }

    JobStatus running(@Nullable JobProgress reached) {
        return new JobStatus(
                id,
                State.RUNNING,
                request,
                by,
                submitted,
                started == null ? Instant.now() : started,
                null,
                reached,
                null,
                null,
                null);
    }

    JobStatus done(JobRunner.Outcome outcome) {
        return new JobStatus(
                id,
                State.DONE,
                request,
                by,
                submitted,
                started,
                Instant.now(),
                null,
                outcome.version(),
                outcome.events(),
                null);
    }

    JobStatus failed(String reason) {
        return new JobStatus(
                id, State.FAILED, request, by, submitted, started, Instant.now(), null, null, null, reason);
    }

    JobStatus interrupted() {
        return failed("the server stopped before this job ended; submit it again.");
    }

    JobStatus cancelled() {
        return new JobStatus(
                id, State.CANCELLED, request, by, submitted, started, Instant.now(), null, null, null, null);
    }
}
