package org.sal.web.jobs;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.sal.engine.Workers;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The limits of jobs and continuous modules. docs/jobs.md describes each.
 *
 * @param threads for each run. By default a quarter of the cores, so that two jobs leave half of them to ingest.
 */
public record JobSettings(
        @DefaultValue("2") int atOnce,
        @Nullable Integer threads,
        @DefaultValue("10m") Duration timeLimit,
        @DefaultValue("30s") Duration grace,
        @DefaultValue("200") int kept,
        @DefaultValue("256m") String keptSize) {
    public JobSettings {
        requirePositive("at-once", atOnce);
        requirePositive("threads", threads == null ? 1 : threads);
        requirePositive("time-limit", timeLimit.toMillis());
        requirePositive("grace", grace.toMillis());
        requirePositive("kept", kept);
    }

    private static void requirePositive(String name, long value) {
        if (value < 1) {
            throw new UsageException("the setting jobs." + name + " must be above zero.");
        }
    }

    Workers workers() {
        return new Workers(
                threads != null ? threads : Math.max(1, Runtime.getRuntime().availableProcessors() / 4));
    }
}
