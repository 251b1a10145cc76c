package org.sal.storage.query;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.sal.api.Batch;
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

    /** What one covers. Times without a zone are in UTC. */
    public static Query queryOf(Suppression suppression) {
        return new Query(suppression.query(), ZoneOffset.UTC, new Period(suppression.since(), suppression.until()));
    }

    @Override
    public Optional<Batch> apply(Batch batch) {
        return Query.select(left, batch);
    }
}
