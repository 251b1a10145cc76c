package org.sal.modules.sigma.rules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.sal.api.Words;
import org.sal.modules.sigma.match.Condition;
import org.sal.modules.sigma.match.Glob;

/** Reads named selections and the condition that joins them. */
final class Detection {
    private static final Pattern TOKEN = Pattern.compile("[()|]|[^\\s()|]+");
    private static final int DEEPEST = 50;
    private static final int MOST_MENTIONS = 2000;

    private final Map<String, Condition> selections;
    private final List<String> tokens;
    private final int line;
    private int at;
    private int mentions;

    private Detection(Map<String, Condition> selections, Node condition) {
        this.selections = selections;
        tokens = TOKEN.matcher(condition.asText("'condition'"))
                .results()
                .map(java.util.regex.MatchResult::group)
                .toList();
        line = condition.line();
    }

    /** The section's keys are selections, but for {@code condition} and the others named. */
    static Condition of(Node.Entries section, Map<String, List<String>> placeholders, String... otherKeys) {
        Map<String, Condition> selections = new LinkedHashMap<>();
        section.entries().forEach((name, node) -> {
            if (!name.equals("condition") && !List.of(otherKeys).contains(name)) {
                selections.put(name, selection(node, placeholders));
            }
        });
        return joined(section, selections);
    }

    /** Whether the section's condition holds for an event that none of its selections matches. */
    static boolean holdsByDefault(Node.Entries section, String... otherKeys) {
        Map<String, Condition> selections = new LinkedHashMap<>();
        section.entries().keySet().forEach(name -> selections.put(name, Condition.NEVER));
        selections.remove("condition");
        Stream.of(otherKeys).forEach(selections::remove);
        return holds(joined(section, selections));
    }

    private static boolean holds(Condition constant) {
        return constant instanceof Condition.Not not
                ? !holds(not.part())
                : constant instanceof Condition.All all
                        ? all.parts().stream().allMatch(Detection::holds)
                        : ((Condition.Any) constant).parts().stream().anyMatch(Detection::holds);
    }

    private static Condition joined(Node.Entries section, Map<String, Condition> selections) {
        List<Node> conditions = section.require("condition").asList();
        if (conditions.isEmpty()) {
            throw new BadRule(section.line(), "'condition' is empty");
        }
        return Condition.any(conditions.stream()
                .map(condition -> new Detection(selections, condition).whole())
                .toList());
    }

    /** A map's lines must all hold, and one of a list's items. An item that is text is a keyword. */
    static Condition selection(Node node, Map<String, List<String>> placeholders) {
        List<Condition> options = new ArrayList<>();
        for (Node item : node.asList()) {
            if (item instanceof Node.Entries map && !map.entries().isEmpty()) {
                List<Condition> lines = new ArrayList<>();
                map.entries().forEach((key, values) -> lines.add(FieldTest.of(key, values, placeholders)));
                options.add(Condition.all(lines));
            } else if (item instanceof Node.Scalar keyword && !keyword.isNull()) {
                options.add(FieldTest.of(Condition.ANY_FIELD, item, placeholders));
            } else {
                throw new BadRule(item.line(), "a selection must have fields with values, or keywords");
            }
        }
        if (options.isEmpty()) {
            throw new BadRule(node.line(), "a selection is empty");
        }
        return Condition.any(options);
    }

    private Condition whole() {
        Condition condition = either(0);
        if (take("|")) {
            throw new BadRule(line, "an aggregation after | is no longer part of Sigma; write a correlation rule");
        }
        if (at < tokens.size()) {
            throw expected("'and', 'or' or the end");
        }
        return condition;
    }

    private Condition either(int depth) {
        List<Condition> options = new ArrayList<>();
        do {
            List<Condition> parts = new ArrayList<>();
            do {
                parts.add(term(depth));
            } while (take("and"));
            options.add(Condition.all(parts));
        } while (take("or"));
        return Condition.any(options);
    }

    private Condition term(int depth) {
        if (depth > DEEPEST) {
            throw new BadRule(line, "the condition is nested over " + DEEPEST + " levels, which is the limit");
        }
        if (take("not")) {
            return new Condition.Not(term(depth + 1));
        }
        if (take("(")) {
            Condition inner = either(depth + 1);
            if (!take(")")) {
                throw expected("')'");
            }
            return inner;
        }
        String word = name();
        if (!take("of")) {
            return selected(word, word::equals).get(0);
        }
        String pattern = name();
        Glob glob = new Glob(pattern.replace('*', Glob.ANY), true);
        List<Condition> chosen =
                selected(pattern, pattern.equals("them") ? name -> !name.startsWith("_") : glob::matches);
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "all" -> Condition.all(chosen);
            case "1", "any" -> Condition.any(chosen);
            default ->
                throw new BadRule(
                        line, "only '1 of' and 'all of' are part of Sigma, not " + BadRule.quoted(word + " of"));
        };
    }

    private List<Condition> selected(String written, Predicate<String> wanted) {
        List<Condition> chosen = selections.entrySet().stream()
                .filter(entry -> wanted.test(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        if (chosen.isEmpty()) {
            throw new BadRule(
                    line,
                    "the condition names " + BadRule.quoted(written) + ", and "
                            + (selections.isEmpty()
                                    ? "there are no selections"
                                    : "the selections are " + Words.list(selections.keySet(), 8)));
        }
        mentions += chosen.size();
        if (mentions > MOST_MENTIONS) {
            throw new BadRule(
                    line,
                    "the condition names more than " + Words.count(MOST_MENTIONS, "selection")
                            + ", which is the limit");
        }
        return chosen;
    }

    private String name() {
        if (at == tokens.size() || "()|".contains(tokens.get(at))) {
            throw expected("a selection's name");
        }
        return tokens.get(at++);
    }

    private boolean take(String token) {
        boolean there = at < tokens.size() && tokens.get(at).equalsIgnoreCase(token);
        at += there ? 1 : 0;
        return there;
    }

    private BadRule expected(String what) {
        return new BadRule(
                line,
                "the condition needs " + what
                        + (at == tokens.size() ? " at its end" : " in place of " + BadRule.quoted(tokens.get(at))));
    }
}
