package org.sal.storage.query;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.api.UsageException;
import org.sal.engine.Amounts;
import org.sal.formats.event.BadRecord;
import org.sal.formats.time.SpelledTime;

/**
 * A span of event time.
 *
 * @param since the first instant in it
 * @param until the first instant after it
 */
public record Period(long since, long until) {
    /** It alone holds events without a time. */
    public static final Period ALWAYS = new Period(Long.MIN_VALUE, Long.MAX_VALUE);

    /** Each end is a time, or a duration before now. Null leaves it open. */
    public static Period of(@Nullable String since, @Nullable String until, ZoneId zone, Instant now) {
        Period period = new Period(
                since == null ? ALWAYS.since : instant("since", since, zone, now),
                until == null ? ALWAYS.until : instant("until", until, zone, now));
        if (period.since >= period.until) {
            throw new UsageException(
                    "nothing lies since " + since + " and before " + until + "; the end must come later.");
        }
        return period;
    }

    private static long instant(String name, String written, ZoneId zone, Instant now) {
        Optional<Long> ago = Amounts.duration(written);
        if (ago.isPresent()) {
            return Times.micros(now) - ago.get();
        }
        try {
            SpelledTime time = SpelledTime.parse(written.strip());
            return Times.micros(time.local()
                    .atZone(Objects.requireNonNullElse(time.offset(), zone))
                    .toInstant());
        } catch (BadRecord notATime) {
            throw new UsageException(
                    "'" + name + "' takes a time such as 2026-03-09T14:00, or a duration before now such as 3h: "
                            + notATime.reason() + ".");
        }
    }
}
