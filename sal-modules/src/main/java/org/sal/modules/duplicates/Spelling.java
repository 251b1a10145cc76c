package org.sal.modules.duplicates;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sal.api.Value;

/**
 * A value as it is compared: in lower case, and cut to its two ends if it is long, since comparing is quadratic.
 *
 * @param length before it was cut
 * @param unnumbered with one zero for each run of digits
 * @param letters a bit for each character that occurs, though several characters share each bit
 */
record Spelling(String text, int length, String unnumbered, long letters) {
    static final Spelling ABSENT = new Spelling("", 0, "", 0);
    /** The kernel has room for no more. */
    static final int LONGEST = 256;

    private static final int KEPT_AT_EACH_END = LONGEST / 2;
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    static Spelling of(@Nullable Value value) {
        if (value == null) {
            return ABSENT;
        }
        String whole = value.text().toLowerCase(Locale.ROOT);
        String text = whole.length() <= LONGEST
                ? whole
                : whole.substring(0, KEPT_AT_EACH_END) + whole.substring(whole.length() - KEPT_AT_EACH_END);
        long letters = 0;
        for (int i = 0; i < text.length(); i++) {
            letters |= 1L << (text.charAt(i) % Long.SIZE);
        }
        return new Spelling(text, whole.length(), DIGITS.matcher(text).replaceAll("0"), letters);
    }

    boolean isAbsent() {
        return length == 0;
    }

    boolean isCut() {
        return length > text.length();
    }

    /** No fewer edits turn this text into the other. */
    int leastEditsTo(Spelling other) {
        return Math.max(
                Math.abs(text.length() - other.text.length()),
                Math.max(Long.bitCount(letters & ~other.letters), Long.bitCount(other.letters & ~letters)));
    }
}
