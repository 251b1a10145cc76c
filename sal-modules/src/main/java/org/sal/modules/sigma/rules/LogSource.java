package org.sal.modules.sigma.rules;

import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which logs a rule is for. What is not given is empty. */
record LogSource(String product, String category, String service) {
    static LogSource of(Node.Entries parent) {
        Node.Entries section = parent.section("logsource");
        for (String key : section.entries().keySet()) {
            if (Stream.of("product", "category", "service")
                    .anyMatch(known -> !key.equals(known) && key.equalsIgnoreCase(known))) {
                throw new BadRule(section.line(), "write " + BadRule.quoted(key) + " in lower case");
            }
        }
        UnaryOperator<String> part = key -> section.text(key).toLowerCase(Locale.ROOT);
        return new LogSource(part.apply("product"), part.apply("category"), part.apply("service"));
    }

    /** Whether the other gives all that this one gives. */
    boolean covers(LogSource other) {
        return (product.isEmpty() || product.equals(other.product))
                && (category.isEmpty() || category.equals(other.category))
                && (service.isEmpty() || service.equals(other.service));
    }

    @Override
    public String toString() {
        String given = Stream.of(product, category, service)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" "));
        return given.isEmpty() ? "any log" : given;
    }
}
