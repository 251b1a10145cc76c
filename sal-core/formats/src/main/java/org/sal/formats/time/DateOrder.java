package org.sal.formats.time;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which of the numbers in a date such as {@code 03/09/26} is which. */
public enum DateOrder {
    DMY,
    MDY,
    YMD;

    /** The order that a date shows by having a day above 12, if it does. */
    public static Optional<DateOrder> shownBy(String text) {
        Matcher date = Shape.YEAR_LAST.matcher(text.strip());
        if (!date.lookingAt()) {
            return Optional.empty();
        }
        int first = Integer.parseInt(date.group(1));
        int second = Integer.parseInt(date.group(2));
        return (first > 12) == (second > 12) ? Optional.empty() : Optional.of(first > 12 ? DMY : MDY);
    }

    /** Whether a line holds a date whose order may have to be looked for. */
    public static boolean isInDoubtIn(String line) {
        return Shape.YEAR_LAST.matcher(line).find();
    }

    private static final class Shape {
        static final Pattern YEAR_LAST = Pattern.compile("\\b(\\d\\d?)[-/](\\d\\d?)[-/]\\d{4}\\b");
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
