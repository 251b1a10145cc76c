package org.sal.modules.sigma.rules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the YAML that rules are written in without the library, which takes much of a short run to warm up: indented maps and
 * lists, values on one line, literal blocks and comments. At anything else it gives up, and the library decides.
 */
final class PlainYaml {
    private static final String INDICATORS = "-?:,[]{}#&*!|>'\"%@`";
    private static final int DEEPEST = 16;
    private static final int LONGEST_KEY = 500;
    private static final int MOST_CHARACTERS = 400_000;

    private final String text;
    private int line;
    private int lineStart;
    private int lineEnd;

    /** The first character of this line that is not yet read; at the end of the text, its length. */
    private int at;

    private static final class Unusual extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unusual() {
            super(null, null, false, false);
        }
    }

    private PlainYaml(String text, int firstLine) {
        this.text = text;
        line = firstLine - 1;
        lineEnd = -1;
    }

    /** Null if the document is not that plain. */
    static Node.@Nullable Entries read(String document, int firstLine) {
        if (document.length() > MOST_CHARACTERS || !document.endsWith("\n") || !isPrintable(document)) {
            return null;
        }
        try {
            PlainYaml reader = new PlainYaml(document, firstLine);
            reader.nextLine();
            require(reader.indent() == 0);
            return reader.entries(0, 0);
        } catch (Unusual other) {
            return null;
        }
    }

    private static boolean isPrintable(String document) {
        for (int i = 0; i < document.length(); i++) {
            char c = document.charAt(i);
            if (c < ' ' ? c != '\n' : c >= 0x7F && (c < 0xA0 || c >= 0xD800 || c == 0x2028 || c == 0x2029)) {
                return false;
            }
        }
        return true;
    }

    /** Moves to the next line that is neither empty nor a comment. */
    private void nextLine() {
        do {
            startLine();
        } while (at < text.length() && (at == lineEnd || text.charAt(at) == '#'));
    }

    private void startLine() {
        line++;
        lineStart = Math.min(lineEnd + 1, text.length());
        lineEnd = lineStart == text.length() ? lineStart : text.indexOf('\n', lineStart);
        at = lineStart;
        skipSpaces();
    }

    private void skipSpaces() {
        while (at < lineEnd && text.charAt(at) == ' ') {
            at++;
        }
    }

    private int indent() {
        return at == text.length() ? -1 : at - lineStart;
    }

    private boolean atItem() {
        return text.startsWith("- ", at);
    }

    private boolean atLineEnd() {
        return at == lineEnd || (text.charAt(at) == '#' && text.charAt(at - 1) == ' ');
    }

    private Node.Entries entries(int indent, int depth) {
        require(depth < DEEPEST);
        int first = line;
        Map<String, Node> entries = new LinkedHashMap<>();
        while (indent() == indent) {
            int start = at;
            String key = scalar().text();
            require(atColon() && at - start < LONGEST_KEY && !key.equals("<<"));
            at++;
            require(entries.put(key, value(indent, depth)) == null);
        }
        require(indent() < indent);
        return new Node.Entries(first, entries);
    }

    private Node value(int indent, int depth) {
        skipSpaces();
        int own = line;
        if (atLineEnd()) {
            nextLine();
            if (indent() >= indent && atItem()) {
                return items(indent(), depth + 1);
            }
            return indent() > indent ? entries(indent(), depth + 1) : new Node.Scalar(own, "", true);
        }
        if (text.startsWith("|\n", at)) {
            return block(indent);
        }
        Node.Scalar value = scalar();
        require(atLineEnd());
        nextLine();
        return value;
    }

    private Node items(int indent, int depth) {
        int first = line;
        List<Node> items = new ArrayList<>();
        while (indent() == indent && atItem()) {
            at++;
            skipSpaces();
            int start = at;
            Node.Scalar item = scalar();
            if (atColon()) {
                at = start;
                items.add(entries(indent(), depth + 1));
            } else {
                require(atLineEnd());
                items.add(item);
                nextLine();
            }
        }
        require(indent() <= indent);
        return new Node.Items(first, items);
    }

    private Node block(int indent) {
        int first = line;
        startLine();
        int own = indent();
        require(own > indent && at < lineEnd);
        StringBuilder content = new StringBuilder();
        int kept = 0;
        for (; indent() >= own || (indent() >= 0 && at == lineEnd); startLine()) {
            content.append(text, Math.min(lineStart + own, lineEnd), lineEnd).append('\n');
            kept = lineEnd > lineStart + own ? content.length() : kept;
        }
        if (text.startsWith("#", at)) {
            nextLine();
        }
        return new Node.Scalar(first, content.substring(0, kept), false);
    }

    private boolean atColon() {
        return at < lineEnd && text.charAt(at) == ':' && (at + 1 == lineEnd || text.charAt(at + 1) == ' ');
    }

    /** Takes the spaces after it too. */
    private Node.Scalar scalar() {
        require(at < lineEnd);
        int start = at;
        char quote = text.charAt(at);
        if (quote == '\'' || quote == '"') {
            int end = text.indexOf(quote, start + 1);
            while (quote == '\'' && end > 0 && text.startsWith("''", end)) {
                end = text.indexOf(quote, end + 2);
            }
            require(end > 0 && end < lineEnd);
            String inner = text.substring(start + 1, end);
            require(quote == '\'' || inner.indexOf('\\') < 0);
            at = end + 1;
            skipSpaces();
            return new Node.Scalar(line, quote == '\'' ? inner.replace("''", "'") : inner, false);
        }
        require(INDICATORS.indexOf(quote) < 0 && !text.startsWith("...", at));
        int end = at;
        for (; at < lineEnd && !atColon() && (at == start || !atLineEnd()); at++) {
            end = text.charAt(at) == ' ' ? end : at + 1;
        }
        return new Node.Scalar(line, text.substring(start, end), true);
    }

    private static void require(boolean usual) {
        if (!usual) {
            throw new Unusual();
        }
    }
}
