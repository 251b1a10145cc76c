package org.sal.storage.query;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parses a query by recursive descent. NOT binds tightest, then AND, which may be left out, then OR. */
final class QueryParser {
    private static final int DEEPEST = 64;

    private final QueryText text;
    private final Terms terms;
    private final Map<String, Integer> placeOfField = new LinkedHashMap<>();

    QueryParser(QueryText text, ZoneId zone) {
        this.text = text;
        terms = new Terms(text, zone);
    }

    Condition parse() {
        if (text.atEnd()) {
            return new Condition.All(List.of());
        }
        Condition whole = alternatives(null, 0);
        if (!text.atEnd()) {
            throw text.mistakeAt(text.place(), "this bracket closes nothing.");
        }
        return whole;
    }

    /** Each field that the query names, and where it first does. */
    Map<String, Integer> placeOfField() {
        return placeOfField;
    }

    /** Within {@code field:(a OR b)}, the values are that field's. */
    private Condition alternatives(@Nullable String field, int depth) {
        List<Condition> any = new ArrayList<>();
        do {
            List<Condition> all = new ArrayList<>();
            do {
                all.add(single(field, depth));
            } while (text.takeOperator("AND") || !(text.atEnd() || text.sees(")") || text.seesOperator("OR")));
            // Times rule out whole segments, so they go first.
            all.sort(Comparator.comparing(part -> !(part instanceof Condition.During)));
            any.add(new Condition.All(all));
        } while (text.takeOperator("OR"));
        return new Condition.Any(any);
    }

    private Condition single(@Nullable String field, int depth) {
        int place = text.place();
        if (depth > DEEPEST) {
            throw text.mistakeAt(place, "it is nested more than " + DEEPEST + " levels deep, which is the limit.");
        }
        if (text.takeOperator("NOT")) {
            return new Condition.Not(single(field, depth + 1));
        }
        if (text.seesOperator("AND") || text.seesOperator("OR")) {
            throw text.mistakeAt(
                    place, "a condition is missing before this; to search for the word, put it in quotes.");
        }
        if (text.take("(")) {
            Condition inner = alternatives(field, depth + 1);
            if (!text.take(")")) {
                throw text.mistakeAt(place, "this bracket is not closed.");
            }
            return inner;
        }
        if (field != null) {
            return value(field);
        }
        if (text.take("-")) {
            return new Condition.Not(single(null, depth + 1));
        }
        Optional<String> named = text.takeField();
        named.ifPresent(name -> placeOfField.putIfAbsent(name, place));
        return named.isPresent() ? single(named.get(), depth + 1) : terms.freeText(text.takeWord());
    }

    private Condition value(String field) {
        int place = text.place();
        if (text.sees("[") || text.sees("{")) {
            boolean withLeast = text.take("[") || !text.take("{");
            Terms.Bound least = bound(withLeast);
            if (!text.takeOperator("TO")) {
                throw text.mistakeAt(text.place(), "a range needs TO here, as in [1 TO 5].");
            }
            QueryText.Word most = text.takeWord();
            boolean withMost = text.take("]");
            if (!withMost && !text.take("}")) {
                throw text.mistakeAt(place, "this range is not closed.");
            }
            return terms.range(field, least, Terms.Bound.of(most, withMost));
        }
        if (text.take(">")) {
            return terms.range(field, bound(text.take("=")), null);
        }
        return text.take("<") ? terms.range(field, null, bound(text.take("="))) : terms.equal(field, text.takeWord());
    }

    private Terms.@Nullable Bound bound(boolean included) {
        return Terms.Bound.of(text.takeWord(), included);
    }
}
