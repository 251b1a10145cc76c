package org.sal.storage.query;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sal.api.Batch;
import org.sal.api.Snapshot;
import org.sal.api.Times;
import org.sal.engine.Amounts;
import org.sal.engine.live.Suppression;
import org.sal.engine.live.Suppressions;

/** Filters out what some suppressions cover. Their fields need not exist, since the events that had them may have expired. */
public final class Suppressed implements Suppressions.Filter {
    private final Condition left;

    public Suppressed(List<Suppression> suppressions) {
        left = new Condition.Not(new Condition.Any(suppressions.stream()
                .map(suppression -> queryOf(suppression).condition())
                .toList()));
    }

    /** A suppression as a person writes it, checked against some events. {@code until} may be a duration from now. */
    public static Suppression draft(
            String query, @Nullable String since, @Nullable String until, String reason, String by, Snapshot events) {
        Instant now = Instant.now();
        String end = Optional.ofNullable(until)
                .flatMap(Amounts::duration)
                .map(micros -> Times.iso(Times.micros(now) + micros))
                .orElse(until);
        Period period = Period.of(since, end, ZoneOffset.UTC, now);
        Suppression suppression = Suppression.of(query, period.since(), period.until(), reason, by);
        queryOf(suppression).requireKnownFields(events);
        return suppression;
    }

    /** What one covers. Times without a zone are in UTC. */
    public static Query queryOf(Suppression suppression) {
        return new Query(suppression.query(), ZoneOffset.UTC, new Period(suppression.since(), suppression.until()));
    }

    @Override
    public Optional<Batch> apply(Batch batch) {
        return Query.select(left, batch);
    }
}
