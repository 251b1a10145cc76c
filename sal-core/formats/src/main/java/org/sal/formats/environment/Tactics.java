package org.sal.formats.environment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BinaryOperator;

/** The tactics of ATT&amp;CK's techniques: from the user's tables, else from the one that we ship. */
final class Tactics implements Serializable {
    private static final long serialVersionUID = 1;

    private final HashMap<String, SortedSet<String>> supplied = new HashMap<>();

    private final HashMap<String, String> shortNames = new HashMap<>();

    /** A table of techniques may name its tactics by id. */
    void name(String tacticId, String shortName) {
        shortNames.merge(tacticId, shortName, BinaryOperator.minBy(Comparator.<String>naturalOrder()));
    }

    int size() {
        return supplied.size();
    }

    void add(String technique, Collection<String> tactics) {
        if (!tactics.isEmpty()) {
            supplied.computeIfAbsent(technique, unused -> new TreeSet<>()).addAll(tactics);
        }
    }

    List<String> of(String technique) {
        String id = technique.strip().toUpperCase(Locale.ROOT);
        String parent = id.contains(".") ? id.substring(0, id.indexOf('.')) : id;
        SortedSet<String> tactics = supplied.containsKey(id) ? supplied.get(id) : supplied.get(parent);
        return tactics == null
                ? Shipped.TACTICS.getOrDefault(parent, List.of())
                : tactics.stream()
                        .map(tactic -> shortNames.getOrDefault(tactic, tactic))
                        .distinct()
                        .sorted()
                        .toList();
    }

    /** A class of its own, so that the table is read at its first use. */
    private static final class Shipped {
        static final Map<String, List<String>> TACTICS = read();

        private static Map<String, List<String>> read() {
            Map<String, List<String>> tactics = new HashMap<>();
            try (InputStream in = requireNonNull(Tactics.class.getResourceAsStream("tactics.txt"))) {
                for (String line : new String(in.readAllBytes(), UTF_8).split("\n", -1)) {
                    String[] words = line.split(" ", -1);
                    for (int at = 1; at < words.length && !line.startsWith("#"); at++) {
                        tactics.computeIfAbsent(words[at], unused -> new ArrayList<>())
                                .add(words[0]);
                    }
                }
            } catch (IOException unreadable) {
                throw new UncheckedIOException(unreadable);
            }
            tactics.replaceAll((technique, names) -> List.copyOf(names));
            return tactics;
        }
    }
}
