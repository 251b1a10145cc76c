package org.sal.modules.duplicates;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;

/** The weighted mean of the fields' similarities. A field that both lack is left out. */
final class Comparison {
    static final long UNLIKE = -1;

    private final Measure measure;
    private final int[] weights;
    private final long threshold;
    private final boolean ignoresNumbers;

    Comparison(Measure measure, List<Integer> weights, BigDecimal threshold, boolean ignoresNumbers) {
        this.measure = measure;
        this.weights = weights.stream().mapToInt(Integer::intValue).toArray();
        this.threshold = threshold
                .multiply(BigDecimal.valueOf(Measure.SAME))
                .setScale(0, RoundingMode.CEILING)
                .longValue();
        this.ignoresNumbers = ignoresNumbers;
    }

    Measure measure() {
        return measure;
    }

    List<Integer> weights() {
        return Arrays.stream(weights).boxed().toList();
    }

    long threshold() {
        return threshold;
    }

    boolean ignoresNumbers() {
        return ignoresNumbers;
    }

    /** The mean in millionths if it reaches the threshold, else {@link #UNLIKE}. */
    long similarity(Variant one, Variant other) {
        if (ignoresNumbers && differOnlyInNumbers(one, other)) {
            return UNLIKE;
        }
        long weight = 0;
        for (int field = 0; field < weights.length; field++) {
            weight += counts(one, other, field) ? weights[field] : 0;
        }
        long spare = weight * (Measure.SAME - threshold);
        for (int field = 0; field < weights.length && spare >= 0; field++) {
            if (counts(one, other, field)) {
                spare -= weights[field]
                        * (Measure.SAME
                                - measure.similarity(
                                        one.spellings().get(field),
                                        other.spellings().get(field),
                                        Measure.SAME - spare / weights[field]));
            }
        }
        return spare < 0 ? UNLIKE : threshold + spare / weight;
    }

    private static boolean counts(Variant one, Variant other, int field) {
        return !one.spellings().get(field).isAbsent()
                || !other.spellings().get(field).isAbsent();
    }

    private boolean differOnlyInNumbers(Variant one, Variant other) {
        boolean differ = false;
        for (int field = 0; field < weights.length; field++) {
            Spelling mine = one.spellings().get(field);
            Spelling theirs = other.spellings().get(field);
            if (!mine.unnumbered().equals(theirs.unnumbered())) {
                return false;
            }
            differ |= !mine.text().equals(theirs.text());
        }
        return differ;
    }
}
