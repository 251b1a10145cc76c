package org.sal.modules.sigma.match;

/**
 * A pattern for a whole value. Matching takes at most the product of both lengths.
 *
 * @param tokens characters, among which three of Unicode's noncharacters stand for wildcards
 */
public record Glob(String tokens, boolean cased) {
    /** Any number of characters. */
    public static final char ANY = '\uFFFF';

    /** One character. */
    public static final char ONE = '\uFFFE';

    /** One of {@link #DASHES}. */
    public static final char DASH = '\uFDD0';

    /** What may start an option on Windows. */
    public static final String DASHES = "-/\u2013\u2014\u2015";

    public Glob {
        tokens = cased ? tokens : fold(tokens);
    }

    public static Glob containing(String literal) {
        return new Glob(ANY + literal + ANY, false);
    }

    static char fold(char c) {
        if (c < 128) {
            return c >= 'A' && c <= 'Z' ? (char) (c + 'a' - 'A') : c;
        }
        return Character.toLowerCase(Character.toUpperCase(c));
    }

    /** The same for all texts that differ only in case. */
    public static String fold(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = fold(chars[i]);
        }
        return new String(chars);
    }

    public boolean matches(String text) {
        return matches(text.toCharArray(), text.length());
    }

    /** After a mismatch it goes back only to the latest {@link #ANY}, since the earliest fit of each stretch is the best. */
    boolean matches(char[] text, int length) {
        int token = 0;
        int afterAny = -1;
        int resume = 0;
        for (int at = 0; at < length; ) {
            if (token < tokens.length() && tokens.charAt(token) == ANY) {
                afterAny = ++token;
                resume = at;
                if (token == tokens.length()) {
                    return true;
                }
            } else if (token < tokens.length() && tokens.charAt(token) == ONE) {
                at += Character.charCount(Character.codePointAt(text, at, length));
                token++;
            } else if (token < tokens.length() && fits(tokens.charAt(token), text[at])) {
                at++;
                token++;
            } else if (afterAny < 0) {
                return false;
            } else {
                token = afterAny;
                resume += Character.charCount(Character.codePointAt(text, resume, length));
                at = resume;
            }
        }
        while (token < tokens.length() && tokens.charAt(token) == ANY) {
            token++;
        }
        return token == tokens.length();
    }

    /** Whether some tokens without {@link #ANY} or {@link #ONE} stand in the text from a place on. They must have room there. */
    boolean standsAt(int from, int to, char[] text, int at) {
        for (int token = from; token < to; token++) {
            if (!fits(tokens.charAt(token), text[at + token - from])) {
                return false;
            }
        }
        return true;
    }

    private boolean fits(char token, char c) {
        if (token == c) {
            return token != DASH;
        }
        return token == DASH ? DASHES.indexOf(c) >= 0 : !cased && token == fold(c);
    }
}
