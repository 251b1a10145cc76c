package org.sal.formats.product;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.sal.api.Severity;
import org.sal.formats.event.Cell;

/** The words and scales in which products say how bad something is. */
public final class Severities {
    private static final Map<String, Severity> WORDS = new HashMap<>();

    static {
        name(Severity.INFO, "info", "informational", "information", "debug", "notice");
        name(Severity.LOW, "low", "minor", "very-low", "very low");
        name(Severity.MEDIUM, "medium", "med", "moderate", "warning", "warn");
        name(Severity.HIGH, "high", "major", "error", "severe");
        name(Severity.CRITICAL, "critical", "crit", "very-high", "very high", "fatal", "emergency");
    }

    private Severities() {}

    private static void name(Severity severity, String... words) {
        Stream.of(words).forEach(word -> WORDS.put(word, severity));
    }

    /** A word that is not ours stays where it is too. */
    public static void take(Mapper to, Cell word) {
        String text = word.text().strip().toLowerCase(Locale.ROOT);
        Severity severity = WORDS.get(text);
        if (severity != null) {
            to.setSeverity(severity);
            if (severity.text().equals(text)) {
                word.clear();
            }
        }
    }

    /** CEF's and LEEF's scale from 0 to 10, or a word. */
    public static void takeOutOfTen(Mapper to, Cell level) {
        long number = Mapper.whole(level);
        if (number < 0) {
            take(to, level);
        } else if (number <= 10) {
            to.setSeverity(
                    number >= 9
                            ? Severity.CRITICAL
                            : number >= 7 ? Severity.HIGH : number >= 4 ? Severity.MEDIUM : Severity.LOW);
        }
    }
}
