package org.sal.formats.time;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;

/** Turns whatever a record gives as its time into microseconds in UTC, for one thread, and reports its guesses. */
public final class TimeReader {
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,19}(\\.[0-9]{1,30})?");
    private static final long YEAR_2200 = 7_258_118_400L * Times.SECOND;
    private static final long YEAR_1973 = 100_000_000L * Times.SECOND;
    private static final long ZONE_STEP = 15 * Times.MINUTE;

    /** What had to be guessed. */
    public enum Guess {
        ZONE,
        YEAR,
        SMALL_EPOCH
    }

    private final IsoTime iso = new IsoTime();
    private final ZoneId zone;
    private final Set<Guess> guesses = EnumSet.noneOf(Guess.class);
    private int year;
    private long lastStep = Long.MIN_VALUE;
    private long lastOffset;

    public TimeReader(ZoneId zone) {
        this.zone = zone;
    }

    /** Sets the year for the next record, should its date give none. */
    public void setYear(int year) {
        this.year = year;
    }

    /** The year of a date that gives none. */
    public int guessYear() {
        guesses.add(Guess.YEAR);
        return year;
    }

    /** What was guessed since the caller last cleared this set. */
    public Set<Guess> guesses() {
        return guesses;
    }

    /** Reads text or an epoch number. Throws a {@link BadRecord} if it is neither. */
    public long read(Cell cell) {
        if (cell.kind() == Cell.Kind.TIME) {
            return cell.number();
        }
        long micros = cell.kind() == Cell.Kind.TEXT ? iso.read(cell.bytes(), cell.from(), cell.to()) : Times.NONE;
        if (micros != Times.NONE) {
            return micros;
        }
        Value value = cell.value().items().get(0);
        return value instanceof Value.Decimal decimal
                        && decimal.number().scale() < 0
                        && decimal.number().scale() > -19
                ? read(decimal.number().toPlainString())
                : read(value.text());
    }

    public long read(String text) {
        String stripped = text.strip();
        if (NUMBER.matcher(stripped).matches()) {
            return epoch(new BigDecimal(stripped));
        }
        SpelledTime time = SpelledTime.parse(stripped);
        long wall = Times.micros(time.local().toInstant(ZoneOffset.UTC));
        return time.offset() == null ? inZone(wall) : wall - time.offset().getTotalSeconds() * Times.SECOND;
    }

    /** Converts a wall clock's time. An hour that a zone has twice is read as the first. */
    public long inZone(long wall) {
        guesses.add(Guess.ZONE);
        long step = Math.floorDiv(wall, ZONE_STEP);
        if (step != lastStep) {
            lastOffset = zone.getRules()
                            .getOffset(LocalDateTime.ofInstant(Times.instant(wall), ZoneOffset.UTC))
                            .getTotalSeconds()
                    * Times.SECOND;
            lastStep = step;
        }
        return wall - lastOffset;
    }

    /** Up to 11 digits are seconds, up to 14 milliseconds, up to 17 microseconds, and more are nanoseconds. */
    private long epoch(BigDecimal number) {
        int digits = number.precision() - number.scale();
        long micros = number.movePointRight(digits <= 11 ? 6 : digits <= 14 ? 3 : digits <= 17 ? 0 : -3)
                .longValue();
        if (micros >= YEAR_2200) {
            throw new BadRecord("the time " + number + " lies after the year 2200 if it counts from 1970");
        }
        if (micros < YEAR_1973) {
            guesses.add(Guess.SMALL_EPOCH);
        }
        return micros;
    }
}
