package org.sal.modules.prerequisites;

import java.util.List;
import java.util.Locale;

/** Text with stars in it, compared whole and ignoring case. Unlike a regular expression, it cannot backtrack. */
final class Glob {
    private final List<String> pieces;

    Glob(String pattern) {
        pieces = List.of(pattern.toLowerCase(Locale.ROOT).split("\\*", -1));
    }

    /** The text must be in lower case. */
    boolean matches(String text) {
        if (pieces.size() == 1) {
            return text.equals(pieces.get(0));
        }
        if (!text.startsWith(pieces.get(0))) {
            return false;
        }
        int at = pieces.get(0).length();
        for (int i = 1; i < pieces.size() - 1; i++) {
            at = text.indexOf(pieces.get(i), at);
            if (at < 0) {
                return false;
            }
            at += pieces.get(i).length();
        }
        String last = pieces.get(pieces.size() - 1);
        return text.length() - at >= last.length() && text.endsWith(last);
    }
}
