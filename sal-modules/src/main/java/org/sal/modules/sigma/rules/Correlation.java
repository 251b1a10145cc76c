package org.sal.modules.sigma.rules;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;

/** A rule about the matches of other rules within a time. */
public final class Correlation extends Rule {
    private static final Pattern TIMESPAN = Pattern.compile("([0-9]{1,5})\\s*([smhdwMy])");
    private static final Map<String, Long> UNITS = Map.of(
            "s",
            Times.SECOND,
            "m",
            Times.MINUTE,
            "h",
            Times.HOUR,
            "d",
            Times.DAY,
            "w",
            7 * Times.DAY,
            "M",
            30 * Times.DAY,
            "y",
            365 * Times.DAY);
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);
    private static final int MOST_RULES = 100;

    /** What is measured in a window. */
    public enum Type {
        EVENT_COUNT,
        VALUE_COUNT,
        TEMPORAL,
        TEMPORAL_ORDERED,
        VALUE_SUM,
        VALUE_AVG,
        VALUE_PERCENTILE,
        VALUE_MEDIAN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final Type type;
    public final List<String> groupBy;
    public final long timespan;
    public final String timespanText;

    /** Those that the condition measures. */
    public final List<String> fields;

    /** All must hold. */
    public final Map<Comparison, BigDecimal> bounds = new EnumMap<>(Comparison.class);

    /** From 0 to 100. Without one, {@code value_percentile} measures each value's share of the window. */
    public final @Nullable BigDecimal percentile;

    final List<String> references;
    final int referencesLine;
    final boolean generate;
    private final Map<String, Map<String, String>> aliases = new HashMap<>();
    private List<Rule> rules = List.of();

    Correlation(Document document) {
        super(Heading.of(document));
        Node.Entries section = document.root().require("correlation").asEntries("'correlation'");
        type = typeOf(section.require("type"));
        referencesLine = section.require("rules").line();
        references = section.texts("rules");
        if (references.isEmpty() || references.size() > MOST_RULES) {
            throw new BadRule(referencesLine, "'rules' must name from 1 to " + MOST_RULES + " rules");
        }
        groupBy = section.texts(section.find("group-by").isPresent() ? "group-by" : "group_by");
        timespanText = section.require("timespan").asText("'timespan'").strip();
        Matcher span = TIMESPAN.matcher(timespanText);
        if (!span.matches()) {
            throw new BadRule(
                    section.require("timespan").line(),
                    "'timespan' must be like 30s, 5m, 1h or 7d, not " + BadRule.quoted(timespanText));
        }
        timespan = Long.parseLong(span.group(1)) * requireNonNull(UNITS.get(span.group(2)));
        generate = Stream.of(section, document.root())
                .anyMatch(place -> place.text("generate").equalsIgnoreCase("true"));
        Node.Entries condition = section.section("condition");
        readBounds(condition);
        fields = type.name().startsWith("VALUE")
                ? fieldsOf(condition.find("field").isPresent() ? condition : section)
                : List.of();
        percentile = type == Type.VALUE_MEDIAN
                ? BigDecimal.valueOf(50)
                : condition
                        .find("percentile")
                        .filter(given -> type == Type.VALUE_PERCENTILE)
                        .map(Correlation::percentileOf)
                        .orElse(null);
        readAliases(section.section("aliases"));
    }

    private static Type typeOf(Node node) {
        String name = node.asText("'type'");
        return Stream.of(Type.values())
                .filter(type -> type.toString().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new BadRule(
                        node.line(),
                        "'type' must be one of "
                                + Stream.of(Type.values()).map(Type::toString).collect(Collectors.joining(", "))
                                + ", not " + BadRule.quoted(name)));
    }

    private void readBounds(Node.Entries condition) {
        condition.entries().forEach((key, node) -> {
            if (!key.equals("field") && !key.equals("percentile")) {
                bounds.put(
                        Comparison.named(key)
                                .orElseThrow(() -> new BadRule(
                                        node.line(),
                                        "a condition has gt, gte, lt, lte, eq or neq, and no " + BadRule.quoted(key))),
                        numberOf(node));
            }
        });
        if (bounds.isEmpty()) {
            if (type != Type.TEMPORAL && type != Type.TEMPORAL_ORDERED) {
                throw new BadRule(condition.line(), type + " needs a condition such as 'gte: 10'");
            }
            bounds.put(Comparison.GTE, BigDecimal.valueOf(references.size()));
        }
    }

    private List<String> fieldsOf(Node.Entries place) {
        List<String> named = place.texts("field");
        if (named.isEmpty() || named.contains("") || (named.size() > 1 && type != Type.VALUE_COUNT)) {
            throw new BadRule(place.line(), type + " needs one 'field' in its condition");
        }
        return named;
    }

    private static BigDecimal numberOf(Node node) {
        String text = node.asText("a bound");
        return Optional.ofNullable(Comparison.number(text))
                .orElseThrow(() -> new BadRule(node.line(), BadRule.quoted(text) + " is not a number"));
    }

    private static BigDecimal percentileOf(Node node) {
        BigDecimal number = numberOf(node);
        if (number.signum() < 0 || number.compareTo(HUNDRED) > 0) {
            throw new BadRule(node.line(), "'percentile' must lie from 0 to 100");
        }
        return number;
    }

    private void readAliases(Node.Entries section) {
        for (String alias : section.entries().keySet()) {
            Node.Entries byRule = section.section(alias);
            byRule.entries()
                    .keySet()
                    .forEach(rule -> aliases.computeIfAbsent(alias, unseen -> new HashMap<>())
                            .put(rule, byRule.text(rule)));
        }
    }

    /** Takes the rules that its references name. */
    void link(List<Rule> named) {
        aliases.forEach((alias, byRule) -> byRule.keySet().stream()
                .filter(reference -> named.stream()
                                .noneMatch(rule ->
                                        reference.equals(rule.heading.name()) || reference.equals(rule.heading.id()))
                        && !references.contains(reference))
                .findFirst()
                .ifPresent(reference -> {
                    throw new BadRule(
                            referencesLine,
                            "the alias " + BadRule.quoted(alias) + " is for " + BadRule.quoted(reference)
                                    + ", which is not among its rules");
                }));
        rules = List.copyOf(named);
    }

    public List<Rule> rules() {
        return rules;
    }

    /** What a field or alias is called in the events of one of its rules, which is given by its place. */
    public String fieldIn(int rule, String name) {
        Map<String, String> byRule = aliases.getOrDefault(name, Map.of());
        Heading other = rules.get(rule).heading;
        return byRule.getOrDefault(
                references.get(rule), byRule.getOrDefault(other.name(), byRule.getOrDefault(other.id(), name)));
    }

    public boolean isMetBy(BigDecimal measured) {
        for (Map.Entry<Comparison, BigDecimal> bound : bounds.entrySet()) {
            if (!bound.getKey().holds(measured, bound.getValue())) {
                return false;
            }
        }
        return true;
    }
}
