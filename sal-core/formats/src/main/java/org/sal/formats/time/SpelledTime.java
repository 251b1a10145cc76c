package org.sal.formats.time;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sal.api.Words;
import org.sal.formats.event.BadRecord;

/** A date and time in any spelling that can mean only one thing, and its zone if it names one. */
public record SpelledTime(LocalDateTime local, @Nullable ZoneOffset offset) {
    private static final String TIME =
            "(?:(?:T|,? +)(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d+))?)?)? ?(?:(Z|UTC|GMT)|([+-]\\d\\d(?::?\\d\\d)?))?";
    private static final Pattern YEAR_FIRST =
            Pattern.compile("(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)" + TIME, Pattern.CASE_INSENSITIVE);
    private static final Pattern DOTTED =
            Pattern.compile("(\\d\\d?)\\.(\\d\\d?)\\.(\\d{4})" + TIME, Pattern.CASE_INSENSITIVE);
    private static final Pattern AMBIGUOUS = Pattern.compile("\\d\\d?[-/]\\d\\d?[-/]\\d{2,4}\\b");

    /** Throws a {@link BadRecord} that says what is wrong with the text. */
    public static SpelledTime parse(String text) {
        String quoted = "the time '" + Words.shorten(text, 60) + "'";
        Matcher parts = YEAR_FIRST.matcher(text);
        boolean yearFirst = parts.matches();
        if (!yearFirst && !parts.usePattern(DOTTED).matches()) {
            String cause = AMBIGUOUS.matcher(text).lookingAt()
                    ? " does not show which number is the day and which the month"
                    : " is not understood";
            throw new BadRecord(quoted + cause + "; write it like 2026-03-09T14:07:58Z");
        }
        try {
            int second = number(parts.group(6));
            String fraction = Objects.requireNonNullElse(parts.group(7), "") + "000000";
            LocalDateTime local = LocalDateTime.of(
                            number(parts.group(yearFirst ? 1 : 3)),
                            number(parts.group(2)),
                            number(parts.group(yearFirst ? 3 : 1)),
                            number(parts.group(4)),
                            number(parts.group(5)),
                            second == 60 ? 59 : second,
                            number(fraction.substring(0, 6)) * 1000)
                    .plusSeconds(second == 60 ? 1 : 0);
            String zone = parts.group(8) != null ? "Z" : parts.group(9);
            return new SpelledTime(local, zone == null ? null : ZoneOffset.of(zone));
        } catch (DateTimeException impossible) {
            throw new BadRecord(quoted + " does not exist");
        }
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
