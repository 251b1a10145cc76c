package org.sal.modules.duplicates;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.sal.api.AnalysisModule;
import org.sal.api.Context;
import org.sal.api.Fields;
import org.sal.api.Finding;
import org.sal.api.Grouping;
import org.sal.api.Parameter;
import org.sal.api.Result;
import org.sal.api.Times;
import org.sal.api.UsageException;
import org.sal.api.Words;

/**
 * Finds the same thing written slightly differently, by the sorted neighbourhood method (Hernández and Stolfo, 1995).
 *
 * <p>It compares distinct values, not events: all pairs when they are few, else each with its next ones in two sorted
 * orders per field, in O(n log n + n * window). Alike pairs are closed transitively.
 *
 * <p>Among many values it misses those that differ at both ends. It knows nothing of meaning: a short name is too unlike
 * its look-alike, and a long common part makes different things alike.
 */
public final class NearDuplicatesModule implements AnalysisModule {
    private enum Numbers {
        IGNORE,
        COMPARE
    }

    private static final List<String> USUAL_FIELDS = List.of(
            Fields.CLASSIFICATION_TEXT,
            Fields.SOURCE_USER,
            Fields.TARGET_USER,
            Fields.SOURCE_NAME,
            Fields.TARGET_NAME,
            Fields.TARGET_PROCESS,
            "dns.rrname",
            "http.hostname",
            "http.url",
            "tls.sni");

    private static final Parameter<List<String>> FIELDS = Parameter.fields(
            "fields",
            "none",
            "The fields that are compared together; with none, each usual field of names is compared alone.");
    private static final Parameter<String> WEIGHTS = Parameter.text(
            "weights", "equal", "A whole number for each of the fields, with commas between them, or equal.");
    private static final Parameter<Measure> MEASURE =
            Parameter.choice("measure", Measure.LEVENSHTEIN, "How two texts are compared.");
    private static final Parameter<BigDecimal> THRESHOLD =
            Parameter.decimal("threshold", "0.85", "0", "1", "The least weighted mean similarity.");
    private static final Parameter<Integer> WINDOW = Parameter.whole(
            "window", 20, 1, 10_000, "With how many of the next values in sorted order each is compared.");
    private static final Parameter<Numbers> NUMBERS = Parameter.choice(
            "numbers",
            Numbers.IGNORE,
            "Whether to ignore pairs that differ only in their numbers, such as web01 and web02.");

    @Override
    public String id() {
        return "near-duplicates";
    }

    @Override
    public String description() {
        return "Finds look-alike names, and variants of a signature, URL or command.";
    }

    @Override
    public Reads reads() {
        return Reads.AGGREGATES;
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(FIELDS, WEIGHTS, MEASURE, THRESHOLD, WINDOW, NUMBERS);
    }

    @Override
    public Result run(Context context) {
        List<Finding> findings = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (List<String> fields : fieldSets(context)) {
            Comparison comparison = new Comparison(
                    context.get(MEASURE),
                    weights(context, fields.size()),
                    context.get(THRESHOLD),
                    context.get(NUMBERS) == Numbers.IGNORE);
            List<Variant> variants =
                    Variant.of(context.aggregates(new Grouping(fields, Times.UNLIMITED)), context.compute());
            PairFinder pairs = new PairFinder(variants, comparison, context);
            boolean few = variants.size() <= PairFinder.MOST_FOR_ALL_PAIRS;
            List<Match> matches = few ? pairs.allPairs() : pairs.sortedNeighbours(fields.size(), context.get(WINDOW));
            findings.addAll(context.compute()
                    .each(Family.of(variants, matches), family -> family.toFinding(context.get(MEASURE))));
            notes.add("Compared " + Words.count(variants.size(), "distinct value") + " of "
                    + Words.list(fields, fields.size())
                    + (few
                            ? ", each with every other."
                            : ", each with its next " + Words.number(context.get(WINDOW)) + " in sorted order."));
        }
        return Result.of(findings).withNotes(notes);
    }

    private static List<List<String>> fieldSets(Context context) {
        if (!context.get(FIELDS).isEmpty()) {
            return List.of(context.get(FIELDS));
        }
        Set<String> present = context.fields();
        List<List<String>> sets =
                USUAL_FIELDS.stream().filter(present::contains).map(List::of).toList();
        if (sets.isEmpty()) {
            throw new UsageException(
                    "these events have none of the usual fields of names; set near-duplicates.fields to those to compare.");
        }
        return sets;
    }

    private static List<Integer> weights(Context context, int fields) {
        if (context.get(WEIGHTS).equals("equal")) {
            return Collections.nCopies(fields, 1);
        }
        List<String> weights = Stream.of(context.get(WEIGHTS).split(",", -1))
                .map(String::strip)
                .toList();
        if (weights.size() != context.get(FIELDS).size()
                || !weights.stream().allMatch(weight -> weight.matches("[1-9][0-9]{0,2}"))) {
            throw new UsageException(
                    "near-duplicates.weights must give a whole number from 1 to 999 for each of near-duplicates.fields, such as 3,1.");
        }
        return weights.stream().map(Integer::valueOf).toList();
    }
}
