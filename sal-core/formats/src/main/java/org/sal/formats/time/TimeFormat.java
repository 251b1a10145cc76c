package org.sal.formats.time;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import org.sal.api.Times;
import org.sal.api.Words;
import org.sal.formats.event.BadRecord;

/** A spelling of times that a record or a user states, in Java's letters: {@code dd/MM/yyyy HH:mm}. */
public final class TimeFormat {
    private final String letters;
    private final DateTimeFormatter formatter;

    /** Throws an {@link IllegalArgumentException} if the letters are no format. */
    public TimeFormat(String letters) {
        this.letters = letters;
        // People who write YYYY mean the calendar's year; the week's year is another one around New Year.
        formatter = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(letters.replaceAll("[Yy](?=(?:[^']*+'[^']*+')*+[^']*+$)", "u"))
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    /** Throws a {@link BadRecord} if the text does not fit. */
    public long read(String text, TimeReader times) {
        try {
            TemporalAccessor parts = formatter.parse(text.strip());
            LocalTime clock = parts.query(TemporalQueries.localTime());
            if (clock == null && parts.isSupported(ChronoField.MINUTE_OF_HOUR)) {
                throw new DateTimeException("hours from 1 to 12 without AM or PM");
            }
            LocalDateTime local = day(parts, times).atTime(clock == null ? LocalTime.MIDNIGHT : clock);
            ZoneId zone = parts.query(TemporalQueries.zone());
            if (local.getYear() < 1 || local.getYear() > 9999) {
                throw new DateTimeException("no year of ours");
            }
            return zone == null
                    ? times.inZone(Times.micros(local.toInstant(ZoneOffset.UTC)))
                    : Times.micros(local.atZone(zone).toInstant());
        } catch (DateTimeException unfit) {
            throw new BadRecord("the time '" + Words.shorten(text, 60) + "' does not fit the format '"
                    + Words.shorten(letters, 60) + "'");
        }
    }

    private static LocalDate day(TemporalAccessor parts, TimeReader times) {
        LocalDate day = parts.query(TemporalQueries.localDate());
        if (day != null) {
            return day;
        }
        int month = parts.get(ChronoField.MONTH_OF_YEAR);
        int dayOfMonth = parts.get(ChronoField.DAY_OF_MONTH);
        return LocalDate.of(times.guessYear(month, dayOfMonth), month, dayOfMonth);
    }
}
