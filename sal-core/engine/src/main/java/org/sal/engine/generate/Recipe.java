package org.sal.engine.generate;

import java.time.Instant;
import org.sal.api.Times;
import org.sal.api.UsageException;

/**
 * What to generate. Equal recipes give equal alerts for one network.
 *
 * @param unseen the chance that a step of an attack raises no alert
 * @param hours about how long the alerts go on
 * @param burst the mean number of alerts in a burst of noise
 */
public record Recipe(long events, long seed, int attacks, double unseen, int hours, int burst) {
    static final long START = Times.micros(Instant.parse("2026-03-09T00:00:00Z"));

    public Recipe {
        require(events >= 1, "--events must be 1 or more.");
        require(attacks >= 0 && attacks <= 10_000, "--attacks must be from 0 to 10000.");
        require(unseen >= 0 && unseen <= 1, "--unseen must be a fraction from 0 to 1, such as 0.2.");
        require(hours >= 1 && hours <= 8_760, "--hours must be from 1 to 8760.");
        require(burst >= 1 && burst <= 1_000, "--burst must be from 1 to 1000.");
    }

    long duration() {
        return hours * Times.HOUR;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new UsageException(otherwise);
        }
    }
}
