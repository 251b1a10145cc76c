package org.sal.formats.time;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;

/** Turns whatever a record gives as its time into microseconds in UTC, for one thread, and reports its guesses. */
public final class TimeReader {
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,19}(\\.[0-9]{1,30})?|[0-9]{10},[0-9]{1,9}");

    /** As epoch numbers these would lie in 1970, or centuries ahead. */
    private static final Pattern COMPACT_DATE = Pattern.compile("(19|20)\\d\\d[01]\\d[0-3]\\d(\\d{6})?");

    private static final int EPOCH_DIGITS = 10;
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
    private final SameHour sameHour = new SameHour();
    private final ZoneId zone;
    private final Set<Guess> guesses = EnumSet.noneOf(Guess.class);
    private final @Nullable DateOrder givenOrder;
    private @Nullable DateOrder order;
    private int year;
    private int firstGuessedYear;
    private int yearsGuessed;
    private @Nullable Instant written;
    private long lastStep = Long.MIN_VALUE;
    private long lastOffset;

    public TimeReader(ZoneId zone) {
        this(zone, null);
    }

    public TimeReader(ZoneId zone, @Nullable DateOrder order) {
        this.zone = zone;
        this.order = order;
        givenOrder = order;
    }

    /** Should the record's date give no year, it lies in this one; if that is 0, shortly before it was written. */
    public void startRecord(int likelyYear, @Nullable Instant lastWritten) {
        year = likelyYear;
        if (order != givenOrder) {
            order = givenOrder;
        }
        if (year == 0) {
            written = lastWritten;
        }
    }

    /** The order of this record's date as its file shows it, unless the user has given one. */
    public void assume(@Nullable DateOrder shown) {
        if (shown != null && givenOrder == null) {
            order = shown;
        }
    }

    /** The year of a date that gives none. */
    public int guessYear(long month, long day) {
        int guess = year != 0
                ? year
                : YearTracker.lastYearWith(YearTracker.day(month, day), written == null ? Instant.now() : written);
        guesses.add(Guess.YEAR);
        yearsGuessed++;
        firstGuessedYear = firstGuessedYear == 0 ? guess : firstGuessedYear;
        return guess;
    }

    public int firstGuessedYear() {
        return firstGuessedYear;
    }

    /** What was guessed since {@link #forgetGuesses}. */
    public Set<Guess> guesses() {
        return guesses;
    }

    public void forgetGuesses() {
        guesses.clear();
        firstGuessedYear = 0;
    }

    /** Like {@link #read(Cell)}, for a format whose times are in UTC unless they say otherwise. */
    public long readAsUtc(Cell cell) {
        return read(cell, true);
    }

    /** Reads text or an epoch number. Throws a {@link BadRecord} if it is neither. */
    public long read(Cell cell) {
        return read(cell, false);
    }

    private long read(Cell cell, boolean utc) {
        if (cell.kind() == Cell.Kind.TIME) {
            return cell.number();
        }
        long micros = cell.kind() == Cell.Kind.TEXT ? iso.read(cell.bytes(), cell.from(), cell.to()) : Times.NONE;
        return micros != Times.NONE ? micros : readOther(cell, utc);
    }

    private long readOther(Cell cell, boolean utc) {
        long micros = cell.kind() == Cell.Kind.LIST ? Times.NONE : seconds(cell.bytes(), cell.from(), cell.to());
        if (micros != Times.NONE) {
            return micros;
        }
        long wall =
                cell.kind() == Cell.Kind.TEXT ? sameHour.read(cell.bytes(), cell.from(), cell.to(), order) : Times.NONE;
        if (wall != Times.NONE) {
            return inUtc(wall, sameHour.offset(), utc);
        }
        Value value = cell.value().items().get(0);
        return value instanceof Value.Decimal decimal
                        && decimal.number().scale() < 0
                        && decimal.number().scale() > -19
                ? read(decimal.number().toPlainString())
                : read(value.text(), utc);
    }

    /** The commonest epoch numbers, with ten digits and any fraction or with thirteen, need no {@link BigDecimal}. */
    private static long seconds(byte[] b, int from, int to) {
        int point = from + EPOCH_DIGITS;
        if (point > to || b[from] < '1' || b[from] > '6') {
            return Times.NONE;
        }
        if (Bytes.skipDigits(b, from, to) != point) {
            return to == point + 3 && Bytes.digits(b, from, to) > 0 ? 1000 * Bytes.digits(b, from, to) : Times.NONE;
        }
        boolean fraction = point + 1 < to && b[point] == '.' && Bytes.skipDigits(b, point + 1, to) == to;
        return point < to && !fraction
                ? Times.NONE
                : Bytes.digits(b, from, point) * Times.SECOND + (fraction ? WallClock.fraction(b, point + 1, to) : 0);
    }

    public long read(String text) {
        return read(text, false);
    }

    private long read(String text, boolean utc) {
        String stripped = text.strip();
        if (NUMBER.matcher(stripped).matches()
                && !COMPACT_DATE.matcher(stripped).matches()) {
            return epoch(new BigDecimal(stripped.replace(',', '.')));
        }
        if (stripped.startsWith("/Date(")) {
            Matcher milliseconds =
                    Pattern.compile("/Date\\((\\d{1,13})([+-]\\d{4})?\\)/").matcher(stripped);
            if (milliseconds.matches()) {
                return 1000 * Long.parseLong(milliseconds.group(1));
            }
        }
        int yearsBefore = yearsGuessed;
        SpelledTime time = SpelledTime.parse(stripped, order, this::guessYear, "say so with --date-order dmy or mdy");
        long wall = Times.micros(time.local().toInstant(ZoneOffset.UTC));
        if (yearsGuessed == yearsBefore) {
            sameHour.learn(Bytes.of(text), order, wall, time.offset());
        }
        return inUtc(wall, time.offset(), utc);
    }

    private long inUtc(long wall, @Nullable ZoneOffset offset, boolean utc) {
        return offset != null ? wall - offset.getTotalSeconds() * Times.SECOND : utc ? wall : inZone(wall);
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
