package org.sal.storage.query;

import java.util.Optional;
import org.sal.api.UsageException;
import org.sal.api.Words;

/** A query's text and a place in it. */
final class QueryText {
    private static final int LONGEST = 100_000;
    private static final int SHOWN = 24;

    /** A word. Its pattern has {@link Wildcard}'s marks where the text has a star or question mark that is meant as one. */
    record Word(String text, String pattern, int place) {
        boolean isStar() {
            return pattern.equals(String.valueOf(Wildcard.ANY_TEXT));
        }
    }

    private final String text;
    private int at;

    QueryText(String text) {
        if (text.length() > LONGEST) {
            throw new UsageException(
                    "the query is longer than " + Words.number(LONGEST) + " characters, which is the limit.");
        }
        // Documents and chats turn quotes into these. Beside a plain quote, they are meant as they are.
        this.text = text.contains("\"") ? text : text.replace('\u201C', '"').replace('\u201D', '"');
    }

    /** The place of whatever comes next. */
    int place() {
        while (at < text.length() && isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || c == '\u00A0';
    }

    boolean atEnd() {
        return place() == text.length();
    }

    boolean sees(String symbol) {
        return text.startsWith(symbol, place());
    }

    boolean take(String symbol) {
        boolean found = sees(symbol);
        at += found ? symbol.length() : 0;
        return found;
    }

    /** Whether an operator, in any case, comes next as a word of its own. */
    boolean seesOperator(String operator) {
        int end = place() + operator.length();
        return text.regionMatches(true, at, operator, 0, operator.length())
                && (end == text.length() || isSpace(text.charAt(end)) || "()\"".indexOf(text.charAt(end)) >= 0);
    }

    boolean takeOperator(String operator) {
        boolean found = seesOperator(operator);
        at += found ? operator.length() : 0;
        return found;
    }

    /** Takes a name and its colon, if they come next. */
    Optional<String> takeField() {
        int start = place();
        int end = start;
        while (end < text.length()
                && (Character.isLetterOrDigit(text.charAt(end)) || "_.@-".indexOf(text.charAt(end)) >= 0)) {
            end++;
        }
        if (end == start || !text.startsWith(":", end)) {
            return Optional.empty();
        }
        at = end + 1;
        return Optional.of(text.substring(start, end));
    }

    /** Takes text in quotes, or up to white space or a closing bracket. A backslash makes the next character plain. */
    Word takeWord() {
        int start = place();
        boolean quoted = take("\"");
        StringBuilder plain = new StringBuilder();
        StringBuilder pattern = new StringBuilder();
        for (; at < text.length(); at++) {
            char c = text.charAt(at);
            if (quoted ? c == '"' : (isSpace(c) || "()]}".indexOf(c) >= 0)) {
                break;
            }
            boolean escaped = c == '\\' && at + 1 < text.length();
            c = escaped ? text.charAt(++at) : c;
            plain.append(c);
            pattern.append(
                    quoted || escaped ? c : c == '*' ? Wildcard.ANY_TEXT : c == '?' ? Wildcard.ANY_CHARACTER : c);
        }
        if (quoted && !take("\"")) {
            throw mistakeAt(start, "this quote is not closed.");
        }
        if (plain.isEmpty()) {
            throw mistakeAt(start, "a value is missing.");
        }
        return new Word(plain.toString(), pattern.toString(), start);
    }

    UsageException mistakeAt(int place, String sentence) {
        String where = place == text.length()
                ? "at its end"
                : "at character " + (place + 1) + ", '" + Words.shorten(text.substring(place), SHOWN) + "'";
        return new UsageException("in the query, " + where + ": " + sentence);
    }
}
