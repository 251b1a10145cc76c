package org.sal.cli;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.engine.Amounts;
import org.sal.storage.query.Period;
import org.sal.storage.query.Query;
import picocli.CommandLine.Option;

/** The arguments that narrow a query in time. */
final class SelectionArguments {
    @Option(
            names = "--since",
            paramLabel = "T",
            description = "Only events from this time on: 2026-03-09T14:00, or 3h for three hours ago.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "T", description = "Only events before this time.")
    @Nullable
    String until;

    private final Instant now = Instant.now();

    /** One end as a time that stays, if it is given as a duration before now. */
    @Nullable
    String fixed(@Nullable String end) {
        return end == null
                ? null
                : Amounts.duration(end)
                        .map(ago -> Times.iso(Times.micros(now) - ago))
                        .orElse(end);
    }

    boolean isOpen() {
        return since == null && until == null;
    }

    Query query(@Nullable String text, ZoneId zone) {
        return new Query(Objects.requireNonNullElse(text, ""), zone, Period.of(since, until, zone, now));
    }
}
