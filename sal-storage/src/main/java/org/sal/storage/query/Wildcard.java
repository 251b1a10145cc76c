package org.sal.storage.query;

/** Text with marks for any text and for any one character, compared whole and ignoring case, in O(text * pattern). */
final class Wildcard {
    // Noncharacters, so that a star in the pattern can be a plain one.
    static final char ANY_TEXT = '\uFDD0';
    static final char ANY_CHARACTER = '\uFDD1';

    private final int[] pattern;

    Wildcard(String pattern) {
        this.pattern = folded(pattern);
    }

    private static int[] folded(String text) {
        int[] points = new int[text.codePointCount(0, text.length())];
        for (int i = 0, at = 0; i < points.length; i++) {
            int point = text.codePointAt(at);
            points[i] = Character.toLowerCase(point);
            at += Character.charCount(point);
        }
        return points;
    }

    boolean matches(String value) {
        int[] text = folded(value);
        int next = 0;
        int afterStar = -1;
        int covered = 0;
        for (int at = 0; at < text.length; ) {
            if (next < pattern.length && pattern[next] == ANY_TEXT) {
                afterStar = ++next;
                covered = at;
            } else if (next < pattern.length && (pattern[next] == ANY_CHARACTER || pattern[next] == text[at])) {
                next++;
                at++;
            } else if (afterStar < 0) {
                return false;
            } else {
                next = afterStar;
                at = ++covered;
            }
        }
        while (next < pattern.length && pattern[next] == ANY_TEXT) {
            next++;
        }
        return next == pattern.length;
    }
}
