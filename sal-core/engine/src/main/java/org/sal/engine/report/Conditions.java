package org.sal.engine.report;

import java.util.Collection;
import java.util.List;

/** Writes parts of queries. Each part binds as one term, so parts combine without further brackets. */
final class Conditions {
    private static final int LONGEST_VALUE = 300;

    /** A query reads these as a plain quote or space, so only a wildcard matches them. */
    private static final String RESPELT = "\u201C\u201D\u00A0";

    private Conditions() {}

    /** What stands for a value after a field's colon. Of a long value, only the start is compared. */
    static String value(String text) {
        if (text.length() < LONGEST_VALUE && text.chars().noneMatch(c -> RESPELT.indexOf(c) >= 0)) {
            return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        }
        StringBuilder pattern = new StringBuilder();
        text.codePoints().limit(LONGEST_VALUE).forEach(c -> {
            if (RESPELT.indexOf(c) >= 0) {
                pattern.append('?');
            } else {
                // A leading letter is escaped too, or it could spell an operator.
                pattern.append(Character.isLetterOrDigit(c) && !pattern.isEmpty() ? "" : "\\")
                        .appendCodePoint(c);
            }
        });
        return pattern + (text.length() < LONGEST_VALUE ? "" : "*");
    }

    static String is(String field, String text) {
        return field + ":" + value(text);
    }

    static String absent(String field) {
        return "NOT " + field + ":*";
    }

    static String all(String... parts) {
        return joined(List.of(parts), " AND ");
    }

    static String any(Collection<String> parts) {
        return joined(parts, " OR ");
    }

    /** What meets the condition and none of the others. */
    static String except(String condition, Collection<String> others) {
        return others.isEmpty() ? condition : all(condition, "NOT " + any(others));
    }

    private static String joined(Collection<String> parts, String operator) {
        return parts.size() == 1 ? parts.iterator().next() : "(" + String.join(operator, parts) + ")";
    }
}
