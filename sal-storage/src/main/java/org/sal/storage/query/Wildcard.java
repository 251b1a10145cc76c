package org.sal.storage.query;

/** Text with marks for any text and for any one character, compared whole and ignoring case, in O(text * pattern). */
final class Wildcard {
    // Noncharacters, so that a star in the pattern can be a plain one.
    static final char ANY_TEXT = '\uFDD0';
    static final char ANY_CHARACTER = '\uFDD1';

    private final int[] pattern;

    Wildcard(String pattern) {
        this.pattern = pattern.codePoints().map(Character::toLowerCase).toArray();
    }

    boolean matches(String text) {
        int next = 0;
        int afterStar = -1;
        int covered = 0;
        for (int at = 0; at < text.length(); ) {
            int point = text.codePointAt(at);
            if (next < pattern.length && pattern[next] == ANY_TEXT) {
                afterStar = ++next;
                covered = at;
                if (next == pattern.length) {
                    return true;
                }
            } else if (next < pattern.length
                    && (pattern[next] == ANY_CHARACTER || pattern[next] == Character.toLowerCase(point))) {
                next++;
                at += Character.charCount(point);
            } else if (afterStar < 0) {
                return false;
            } else {
                next = afterStar;
                covered += Character.charCount(text.codePointAt(covered));
                at = covered;
            }
        }
        while (next < pattern.length && pattern[next] == ANY_TEXT) {
            next++;
        }
        return next == pattern.length;
    }
}
