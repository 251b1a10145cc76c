package org.sal.api;

import java.util.Collection;
import java.util.Iterator;
import java.util.Locale;

/** Wording that reads the same on every machine, whatever its locale. */
public final class Words {
    private Words() {}

    /** Such as {@code 12,345}. */
    public static String number(long number) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** Such as {@code 1 alert} or {@code 1,200 alerts}, for a noun whose plural ends in s. */
    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** Such as {@code a, b and 3 more}. */
    public static String list(Collection<String> items, int most) {
        StringBuilder text = new StringBuilder();
        int shown = 0;
        for (Iterator<String> rest = items.iterator(); rest.hasNext() && shown < most; shown++) {
            text.append(shown == 0 ? "" : shown == items.size() - 1 ? " and " : ", ")
                    .append(rest.next());
        }
        return shown == items.size() ? text.toString() : text + " and " + number(items.size() - shown) + " more";
    }

    /** Spells out control characters, and those that hide text or change its direction. */
    public static String harmless(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            int type = Character.getType(c);
            if (type == Character.CONTROL
                    || type == Character.FORMAT
                    || type == Character.LINE_SEPARATOR
                    || type == Character.PARAGRAPH_SEPARATOR) {
                safe.append(c == '\n' ? "\\n" : c == '\t' ? "\\t" : String.format(Locale.ROOT, "\\u%04x", c));
            } else {
                safe.appendCodePoint(c);
            }
        });
        return safe.toString();
    }

    /** Cuts text to a length, ending it with dots where it was cut. */
    public static String shorten(String text, int most) {
        if (text.length() <= most) {
            return text;
        }
        int end = most - 3;
        return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "...";
    }
}
