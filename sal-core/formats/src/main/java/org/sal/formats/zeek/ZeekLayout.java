package org.sal.formats.zeek;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What the comment lines of a Zeek log say about the rows below them. */
record ZeekLayout(
        char separator,
        char setSeparator,
        String empty,
        String unset,
        String path,
        List<String> fields,
        List<String> types) {
    private static final String SEPARATOR = "#separator";

    static ZeekLayout of(String header) {
        char separator = '\t';
        Map<String, List<String>> lines = new HashMap<>();
        for (String line : header.lines().toList()) {
            if (line.startsWith(SEPARATOR)) {
                separator = character(line.substring(SEPARATOR.length()).strip(), '\t');
            } else {
                List<String> words =
                        List.of(line.replaceFirst(" +$", "").split(Pattern.quote(String.valueOf(separator))));
                if (words.size() > 1) {
                    lines.put(words.get(0), words.subList(1, words.size()));
                }
            }
        }
        return new ZeekLayout(
                separator,
                character(lines.getOrDefault("#set_separator", List.of(",")).get(0), ','),
                lines.getOrDefault("#empty_field", List.of("(empty)")).get(0),
                lines.getOrDefault("#unset_field", List.of("-")).get(0),
                lines.getOrDefault("#path", List.of("")).get(0),
                lines.getOrDefault("#fields", List.of()),
                lines.getOrDefault("#types", List.of()));
    }

    private static char character(String text, char otherwise) {
        if (text.matches("\\\\x[0-7]\\p{XDigit}")) {
            return (char) Integer.parseInt(text.substring(2), 16);
        }
        return text.length() == 1 && text.charAt(0) < 128 ? text.charAt(0) : otherwise;
    }
}
