package org.sal.modules.sigma.match;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.sal.api.Value;

/** What an event must be like. A field is named as the rule names it, and the empty name stands for any field. */
public sealed interface Condition {
    String ANY_FIELD = "";
    Condition ALWAYS = new All(List.of());
    Condition NEVER = new Any(List.of());

    static Condition all(List<Condition> parts) {
        List<Condition> flat = new ArrayList<>();
        parts.forEach(part -> flat.addAll(part instanceof All all ? all.parts : List.of(part)));
        return flat.size() == 1 ? flat.get(0) : new All(flat);
    }

    /** Patterns for one field become one test. */
    static Condition any(List<Condition> parts) {
        Map<String, List<Glob>> patterns = new LinkedHashMap<>();
        List<Condition> flat = new ArrayList<>();
        for (Condition part : parts) {
            for (Condition option : part instanceof Any any ? any.parts : List.of(part)) {
                if (option instanceof Text text) {
                    patterns.computeIfAbsent(text.field, unseen -> new ArrayList<>())
                            .addAll(text.patterns);
                } else {
                    flat.add(option);
                }
            }
        }
        patterns.forEach((field, globs) -> flat.add(new Text(field, globs)));
        return flat.size() == 1 ? flat.get(0) : new Any(flat);
    }

    /** Every part holds. */
    record All(List<Condition> parts) implements Condition {}

    /** At least one part holds. */
    record Any(List<Condition> parts) implements Condition {}

    /** The part does not hold. */
    record Not(Condition part) implements Condition {}

    /** The event has the field. */
    record Present(String field) implements Condition {}

    /** The field, or an item of it, matches one of the patterns. */
    record Text(String field, List<Glob> patterns) implements Condition {}

    /** The field, or an item of it, passes a test that is too slow or too special for the automaton. */
    record Passes(String field, Predicate<Value> test) implements Condition {}

    /** The texts of two fields of the event stand in a relation. */
    record Related(String field, String other, java.util.function.BiPredicate<String, String> relation)
            implements Condition {}
}
