package org.sal.formats.product;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.sal.api.Words;
import org.sal.formats.event.Cell;

/** What mappings have guessed in one chunk, for the user to check. */
public final class Notes {
    private final Map<Cell, Cell> mapped = new LinkedHashMap<>();
    private final Map<String, String> sentences = new HashMap<>();

    /** The first sentence on a subject counts. */
    public void add(String subject, String sentence) {
        sentences.putIfAbsent(subject, sentence);
    }

    void mapped(Cell from, Cell to) {
        mapped.putIfAbsent(from, to);
    }

    /** Moves them to the guesses, by subject. */
    public void moveTo(Map<String, String> guesses) {
        guesses.putAll(sentences);
        if (!mapped.isEmpty()) {
            Map<String, String> byField = new LinkedHashMap<>();
            mapped.forEach((from, to) ->
                    byField.merge(to.name(), "'" + Words.shorten(from.name(), 40) + "'", (a, b) -> a + " and " + b));
            guesses.put(
                    "fields",
                    byField.entrySet().stream()
                            .map(field -> field.getValue() + " as " + field.getKey())
                            .collect(Collectors.joining(", ", "SAL reads ", "; --fields sets others.")));
        }
        sentences.clear();
        mapped.clear();
    }
}
