package org.sal.modules.sigma.rules;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A part of a YAML document. Scalars stay as they were written, so that {@code 0x10} and {@code no} mean what they say. */
sealed interface Node {
    int line();

    /** {@code plain} if it has no quotes. */
    record Scalar(int line, String text, boolean plain) implements Node {
        private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

        boolean isNull() {
            return plain && NULLS.contains(text);
        }
    }

    record Items(int line, List<Node> items) implements Node {}

    record Entries(int line, Map<String, Node> entries) implements Node {
        /** A key without a value counts as absent. */
        Optional<Node> find(String key) {
            return Optional.ofNullable(entries.get(key))
                    .filter(node -> !(node instanceof Scalar scalar && scalar.isNull()));
        }

        Node require(String key) {
            return find(key).orElseThrow(() -> new BadRule(line, "'" + key + "' is missing"));
        }

        /** Empty if it is absent. */
        String text(String key) {
            return find(key).map(node -> node.asText("'" + key + "'").strip()).orElse("");
        }

        List<String> texts(String key) {
            return find(key).stream()
                    .flatMap(node -> node.asList().stream())
                    .map(node -> node.asText("each of '" + key + "'").strip())
                    .toList();
        }

        /** For what only describes a rule: whatever is not text is passed over. */
        List<String> remarks(String key) {
            return find(key).stream()
                    .flatMap(node -> node.asList().stream())
                    .flatMap(node -> node instanceof Scalar scalar
                            ? Stream.of(scalar.text.strip().replace('\n', ' '))
                            : Stream.empty())
                    .filter(text -> !text.isEmpty())
                    .toList();
        }

        /** Empty if it is absent. */
        Entries section(String key) {
            return find(key).map(node -> node.asEntries("'" + key + "'")).orElse(new Entries(line, Map.of()));
        }

        /** With the entries of another, which win. Sections that both have are merged. */
        Entries with(Entries other) {
            Map<String, Node> merged = new LinkedHashMap<>(entries);
            other.entries.forEach((key, node) -> merged.merge(
                    key,
                    node,
                    (old, next) -> old instanceof Entries a && next instanceof Entries b ? a.with(b) : next));
            return new Entries(other.line, merged);
        }
    }

    /** A list's items, or this alone. */
    default List<Node> asList() {
        return this instanceof Items list ? list.items : List.of(this);
    }

    default String asText(String what) {
        if (this instanceof Scalar scalar) {
            return scalar.text;
        }
        throw new BadRule(line(), what + " must be a single value");
    }

    default Entries asEntries(String what) {
        if (this instanceof Entries map) {
            return map;
        }
        throw new BadRule(line(), what + " must be a map of names and values");
    }
}
