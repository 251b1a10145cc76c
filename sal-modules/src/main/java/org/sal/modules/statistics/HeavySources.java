package org.sal.modules.statistics;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.sal.api.Finding;
import org.sal.api.Words;
import org.sal.modules.common.Phrases;

/**
 * Ranks the sources by their alerts. Some source is always the heaviest, so one is a finding only if it lies far beyond
 * the power law that the next ones follow (Hill's estimate).
 */
final class HeavySources {
    private static final int LISTED = 5;
    private static final int COMPARED = 50;
    private static final int LEAST_COMPARED = 8;
    private static final int LEAST_ALERTS = 100;
    /** Sources of nearly equal weight would otherwise make any small lead significant. */
    private static final double LEAST_SPACING = 0.25;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Source(String name, long count, int[] alerts) {}

    private final Timeline timeline;
    private final List<Source> heaviest;

    HeavySources(Timeline timeline) {
        this.timeline = timeline;
        int[][] sources = timeline.bySource().series();
        long[] counts = Stream.of(sources).mapToLong(timeline::count).sorted().toArray();
        // A power law describes only the upper part.
        int kept = Math.min(Math.min(counts.length, Math.max(LISTED, counts.length / 2)), LISTED + COMPARED + 1);
        heaviest = Stream.of(sources)
                .filter(alerts -> timeline.count(alerts) >= counts[counts.length - kept])
                .map(alerts -> new Source(
                        Phrases.shown(String.valueOf(timeline.alert(alerts[0]).source())),
                        timeline.count(alerts),
                        alerts))
                .sorted(Comparator.comparingLong(Source::count).reversed().thenComparing(Source::name))
                .limit(kept)
                .toList();
    }

    List<String> notes() {
        List<String> listed = heaviest.stream()
                .limit(LISTED)
                .map(source -> source.name + " (" + Words.count(source.count, "alert") + ")")
                .toList();
        return listed.isEmpty() ? List.of() : List.of("The heaviest sources: " + Words.list(listed, LISTED) + ".");
    }

    List<Finding> find(Significance significance) {
        for (int leaders = Math.min(LISTED, heaviest.size() - LEAST_COMPARED - 1); leaders > 0; leaders--) {
            double surprise = surpriseOfLead(leaders);
            if (heaviest.get(leaders - 1).count >= LEAST_ALERTS && surprise >= significance.needed(LISTED)) {
                String others = ", while all but " + Words.number(leaders) + " of the "
                        + Words.count(timeline.bySource().series().length, "source") + " raised at most "
                        + Words.number(heaviest.get(leaders).count) + ".";
                return heaviest.stream()
                        .limit(leaders)
                        .map(source -> significance.finding(
                                Kind.HEAVY_SOURCE,
                                "Heavy source " + source.name,
                                timeline.alerts(source.alerts),
                                "It raised " + Words.count(source.count, "alert") + others,
                                surprise,
                                LISTED))
                        .toList();
            }
        }
        return List.of();
    }

    private double surpriseOfLead(int leaders) {
        int compared = heaviest.size() - leaders - 1;
        double sum = 0;
        for (int rank = leaders + 1; rank < heaviest.size(); rank++) {
            sum += spacing(rank);
        }
        return compared * StrictMath.log1p(spacing(leaders) / Math.max(sum, compared * LEAST_SPACING));
    }

    /** Under a power law these are independent and exponential, with one mean for all ranks. */
    private double spacing(int rank) {
        return rank * StrictMath.log((double) heaviest.get(rank - 1).count / heaviest.get(rank).count);
    }
}
