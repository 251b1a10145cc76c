package org.sal.modules.sigma.rules;

import java.util.regex.Pattern;

/** RE2/J never ends when it seeks the other cases of nine old Cyrillic letters, as none of those leads back to them. */
final class EndlessFolding {
    static final String LETTERS = "U+1C80 to U+1C88";

    private static final int FIRST = 0x1C80;
    private static final int LAST = 0x1C88;
    private static final Pattern CHARACTER = Pattern.compile("\\\\x\\{0*(\\p{XDigit}{1,6})}|\\\\?(.)", Pattern.DOTALL);

    private EndlessFolding() {}

    /** Whether this part of an expression names one of them, or has what could be a range over them. */
    static boolean threatens(String text) {
        int[] points = CHARACTER
                .matcher(text)
                .results()
                .mapToInt(found ->
                        found.group(1) == null ? found.group(2).codePointAt(0) : Integer.parseInt(found.group(1), 16))
                .toArray();
        for (int i = 0; i < points.length; i++) {
            int rangeStart = i >= 2 && points[i - 1] == '-' ? Math.min(points[i - 2], points[i]) : points[i];
            if (rangeStart <= LAST && points[i] >= FIRST) {
                return true;
            }
        }
        return false;
    }
}
