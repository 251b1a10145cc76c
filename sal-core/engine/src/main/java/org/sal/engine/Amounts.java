package org.sal.engine;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sal.api.Parameter;
import org.sal.api.Times;
import org.sal.api.UsageException;
import org.sal.api.Words;

/** Durations and sizes, as people write them. */
public final class Amounts {
    private static final Pattern SIZE = Pattern.compile("(?i)([0-9]{1,6}(?:\\.[0-9]{1,3})?) ?([kmgt])(?:i?b)?");
    private static final String UNITS = "KMGT";

    private Amounts() {}

    /** Microseconds, from text such as {@code 30d}. */
    public static Optional<Long> duration(String text) {
        return Parameter.duration("duration", "1s", "")
                .parse(text, List.of())
                .filter(micros -> micros != Times.UNLIMITED);
    }

    /** The same, or an error that names the setting. */
    public static long duration(String setting, String text) {
        return duration(text)
                .orElseThrow(() -> new UsageException(
                        setting + " must be a duration such as 90s, 5m, 3h or 30d, not '" + text + "'."));
    }

    /** With {@code all} as the largest number. */
    public static int numberOrAll(String setting, String text) {
        if (text.equalsIgnoreCase("all")) {
            return Integer.MAX_VALUE;
        }
        if (!text.matches("[0-9]{1,9}")) {
            throw new UsageException(setting + " must be a number or all, not '" + text + "'.");
        }
        return Integer.parseInt(text);
    }

    /** Such as {@code 90s} or {@code 10m}. */
    public static String duration(Duration time) {
        long millis = time.toMillis();
        return millis % 60_000 == 0
                ? time.toMinutes() + "m"
                : millis % 1000 == 0 ? time.toSeconds() + "s" : millis + "ms";
    }

    /** Bytes, from text such as {@code 512m} or {@code 1.5 GB}. A kilobyte has 1,024. */
    public static long size(String setting, String text) {
        Matcher parts = SIZE.matcher(text.strip());
        if (!parts.matches()) {
            throw new UsageException(setting + " must be a size such as 512m or 20g, not '" + text + "'.");
        }
        long unit = 1024L << (10 * UNITS.indexOf(parts.group(2).toUpperCase(Locale.ROOT)));
        return new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit)).longValue();
    }

    /** Such as {@code 1.5 GB}. */
    public static String size(long bytes) {
        int power = Math.min(UNITS.length(), (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes | 1)) / 10);
        return power == 0
                ? Words.count(bytes, "byte")
                : BigDecimal.valueOf(bytes).divide(BigDecimal.valueOf(1L << (10 * power)), 1, RoundingMode.HALF_UP)
                        + " " + UNITS.charAt(power - 1) + "B";
    }
}
