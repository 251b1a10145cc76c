package org.sal.formats.time;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The date in a time as people and programs spell it, with numbers or English names. */
final class SpelledDate {
    private static final List<String> MONTHS =
            List.of("january february march april may june july august september october november december".split(" "));
    private static final List<String> DAYS =
            List.of("monday tuesday wednesday thursday friday saturday sunday".split(" "));
    private static final Set<String> FILLERS = Set.of("t", "at", "of", "st", "nd", "rd", "th");
    private static final String SEPARATORS = " ,./-@:_";
    private static final int FIRST_YEAR_OF_LAST_CENTURY = 70;

    private final List<String> numbers = new ArrayList<>();
    private int namedMonth;
    private boolean dotted;

    private SpelledDate() {}

    /**
     * Null if the text is no date. Throws an {@link Ambiguous} or a {@link java.time.DateTimeException} if it is more or
     * less than one.
     *
     * @param yearOf the year of a month and a day, if a date may lack one
     */
    static @Nullable LocalDate parse(String text, @Nullable DateOrder order, @Nullable IntBinaryOperator yearOf) {
        SpelledDate date = new SpelledDate();
        if (!date.split(text)) {
            return null;
        }
        return date.namedMonth > 0 ? date.withNamedMonth(order, yearOf) : date.ofNumbers(order);
    }

    /** The numbers can be read in more than one order. */
    static final class Ambiguous extends RuntimeException {
        private static final long serialVersionUID = 1;

        Ambiguous() {
            super(null, null, false, false);
        }
    }

    private boolean split(String text) {
        for (int at = 0, end; at < text.length(); at = end) {
            char first = text.charAt(at);
            end = at + 1;
            while (end < text.length() && kindOf(first) != ' ' && kindOf(text.charAt(end)) == kindOf(first)) {
                end++;
            }
            if (kindOf(first) == '0') {
                numbers.add(text.substring(at, end));
            } else if (kindOf(first) == 'a'
                    ? !takeWord(text.substring(at, end).toLowerCase(Locale.ROOT))
                    : SEPARATORS.indexOf(first) < 0) {
                return false;
            }
            dotted |= first == '.';
        }
        if (numbers.size() == 1 && numbers.get(0).length() == 8) {
            String compact = numbers.remove(0);
            numbers.addAll(List.of(compact.substring(0, 4), compact.substring(4, 6), compact.substring(6)));
        }
        return numbers.stream().allMatch(number -> number.length() <= 2 || number.length() == 4);
    }

    private static char kindOf(char c) {
        return c >= '0' && c <= '9' ? '0' : Character.isLetter(c) ? 'a' : ' ';
    }

    private boolean takeWord(String word) {
        for (int month = 0; word.length() >= 3 && namedMonth == 0 && month < MONTHS.size(); month++) {
            if (MONTHS.get(month).startsWith(word)) {
                namedMonth = month + 1;
                return true;
            }
        }
        return FILLERS.contains(word) || (word.length() >= 3 && DAYS.stream().anyMatch(day -> day.startsWith(word)));
    }

    private @Nullable LocalDate withNamedMonth(@Nullable DateOrder order, @Nullable IntBinaryOperator yearOf) {
        if (numbers.size() == 1 && yearOf != null && !isFullYear(0)) {
            return LocalDate.of(yearOf.applyAsInt(namedMonth, number(0)), namedMonth, number(0));
        }
        if (numbers.size() != 2) {
            return null;
        }
        int year = isFullYear(0) || (!isFullYear(1) && order == DateOrder.YMD) ? 0 : 1;
        return LocalDate.of(year(year), namedMonth, number(1 - year));
    }

    private @Nullable LocalDate ofNumbers(@Nullable DateOrder given) {
        if (numbers.size() != 3) {
            return null;
        }
        return switch (orderOfNumbers(given)) {
            case DMY -> LocalDate.of(year(2), number(1), number(0));
            case MDY -> LocalDate.of(year(2), number(0), number(1));
            case YMD -> LocalDate.of(year(0), number(1), number(2));
        };
    }

    private DateOrder orderOfNumbers(@Nullable DateOrder given) {
        if (isFullYear(0)) {
            return DateOrder.YMD;
        }
        if (given != null && !(given == DateOrder.YMD && isFullYear(2))) {
            return given;
        }
        if (dotted || (isFullYear(2) && (number(0) > 12 || number(0) == number(1)))) {
            return DateOrder.DMY;
        }
        if (isFullYear(2) && number(1) > 12) {
            return DateOrder.MDY;
        }
        throw new Ambiguous();
    }

    private boolean isFullYear(int index) {
        return numbers.get(index).length() == 4;
    }

    private int number(int index) {
        return Integer.parseInt(numbers.get(index));
    }

    private int year(int index) {
        return number(index) + (isFullYear(index) ? 0 : number(index) < FIRST_YEAR_OF_LAST_CENTURY ? 2000 : 1900);
    }
}
