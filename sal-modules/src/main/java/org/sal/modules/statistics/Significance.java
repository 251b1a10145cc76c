package org.sal.modules.statistics;

import java.util.List;
import org.sal.api.Finding;
import org.sal.api.Words;
import org.sal.modules.common.Alert;

/**
 * Decides what is too unlikely to be chance. A <i>surprise</i> is minus the natural logarithm of a chance.
 *
 * @param level the accepted chance of any false finding, which the kinds and then their tests share evenly
 */
record Significance(double level) {
    private static final int KINDS = Kind.values().length;
    private static final double SURPRISE_OF_HALF_SCORE = 20;
    private static final int MOST_ZEROS = 9;

    /** The surprise that one of so many tests must reach. */
    double needed(long tests) {
        return StrictMath.log((double) Math.max(1, tests) * KINDS / level);
    }

    Finding finding(Kind kind, String title, List<Alert> alerts, String reason, double surprise, long tests) {
        double corrected = Math.max(0, surprise - StrictMath.log((double) tests * KINDS));
        int zeros = (int) Math.min(MOST_ZEROS, corrected / StrictMath.log(10));
        String odds = "Allowing for " + Words.count(tests, "such test")
                + ", chance would give this in at most one data set of "
                + Words.number(Math.round(StrictMath.pow(10, zeros))) + ".";
        double score = Math.round(1000 * corrected / (corrected + SURPRISE_OF_HALF_SCORE)) / 10.0;
        return Finding.of(title, score, Alert.aggregates(alerts), List.of(reason, odds))
                .withGraph(Traffic.graph(alerts))
                .withDetail("kind", kind.detail())
                .withDetail(Series.NAME, Series.of(alerts));
    }
}
