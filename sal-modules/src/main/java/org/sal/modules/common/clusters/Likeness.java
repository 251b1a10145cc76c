package org.sal.modules.common.clusters;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;
import org.sal.api.Context;
import org.sal.api.Parameter;
import org.sal.api.Times;
import org.sal.api.UsageException;
import org.sal.api.Words;

/** When two events are neighbours: they are similar enough, agree on what is required, and are less than the gap apart. */
public record Likeness(List<String> fields, Similarity similarity, BigDecimal threshold, List<String> require, long gap)
        implements Serializable {
    /** How two events' fields are compared. */
    public enum Similarity {
        EQUAL,
        JACCARD
    }

    private static final Parameter<List<String>> FIELDS = Parameter.fields(
            "fields",
            "source_address,target_address,classification_text,target_port,source_port",
            "The fields that are compared.");
    private static final Parameter<Similarity> SIMILARITY = Parameter.choice(
            "similarity",
            Similarity.EQUAL,
            "Whether agreeing values are a share of the fields, or of the values that either event has.");
    private static final Parameter<BigDecimal> THRESHOLD =
            Parameter.decimal("threshold", "0.6", "0", "1", "The least similarity of neighbours.");
    private static final Parameter<List<String>> REQUIRE = Parameter.fields(
            "require", "source_address", "Neighbours agree on all of these; here absent agrees with absent.");
    private static final Parameter<Long> GAP =
            Parameter.duration("gap", "300s", "Neighbours are less than this apart.");
    public static final List<Parameter<?>> PARAMETERS = List.of(FIELDS, SIMILARITY, THRESHOLD, REQUIRE, GAP);

    public static Likeness of(Context context, String module) {
        if (context.get(FIELDS).isEmpty()) {
            throw new UsageException(module + ".fields must name at least one field to compare.");
        }
        return new Likeness(
                context.get(FIELDS),
                context.get(SIMILARITY),
                context.get(THRESHOLD),
                context.get(REQUIRE),
                context.get(GAP));
    }

    /** The compared fields, and then the other required ones. */
    public List<String> columns() {
        return Stream.concat(fields.stream(), require.stream()).distinct().toList();
    }

    /** How many values two events must share, when they have so many between them. */
    int leastShared(int values) {
        if (similarity == Similarity.EQUAL) {
            return threshold
                    .multiply(BigDecimal.valueOf(fields.size()))
                    .setScale(0, RoundingMode.CEILING)
                    .intValue();
        }
        // shared / (values - shared) >= threshold, where two events without values have nothing in common.
        return Math.max(
                threshold.signum(),
                threshold
                        .multiply(BigDecimal.valueOf(values))
                        .divide(threshold.add(BigDecimal.ONE), 0, RoundingMode.CEILING)
                        .intValue());
    }

    boolean near(long time, long other) {
        return gap == Times.UNLIMITED || Math.abs(time - other) < gap;
    }

    /** The relation, as a sentence. */
    String sentence() {
        return "Neighbours "
                + (similarity == Similarity.EQUAL
                        ? "agree on at least " + leastShared(0) + " of " + Words.count(fields.size(), "field")
                        : "have a Jaccard similarity of at least " + threshold.toPlainString())
                + (require.isEmpty() ? "" : ", with the same " + Words.list(require, require.size()))
                + (gap == Times.UNLIMITED
                        ? ", at any time."
                        : ", less than " + Times.duration(gap).replace("under ", "") + " apart.");
    }
}
