package org.sal.modules.sigma;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sal.api.Key;
import org.sal.api.Value;
import org.sal.modules.sigma.match.Glob;
import org.sal.modules.sigma.rules.Comparison;
import org.sal.modules.sigma.rules.Correlation;

/**
 * Finds where one correlation holds, on event time, in O(n log n) of its occurrences.
 *
 * <p>A lower bound on a count or sum is tested in the window that ends at each occurrence, and windows that share events are one
 * firing. Any other condition could still fail as the window fills, so it is tested on whole windows, each of which starts at the
 * first occurrence after the one before. Those miss what holds only across their border.
 */
final class Correlator {
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    private final Correlation correlation;
    private final boolean temporal;
    private final List<Firing> firings = new ArrayList<>();

    private Correlator(Correlation correlation) {
        this.correlation = correlation;
        temporal =
                correlation.type == Correlation.Type.TEMPORAL || correlation.type == Correlation.Type.TEMPORAL_ORDERED;
    }

    /** The occurrences must have a time. */
    static List<Firing> fire(Correlation correlation, List<Occurrence> occurrences) {
        Correlator correlator = new Correlator(correlation);
        correlator.groups(occurrences).forEach(correlator::sweep);
        return correlator.firings;
    }

    static @Nullable Value valueOf(Correlation correlation, Occurrence occurrence, String name) {
        return occurrence.fields().apply(correlation.fieldIn(occurrence.rule(), name));
    }

    /** Null if there are names and the occurrence has none of them. Case does not matter. */
    private @Nullable Key keyOf(Occurrence occurrence, List<String> names) {
        @Nullable Value[] values = new Value[names.size()];
        boolean any = names.isEmpty();
        for (int i = 0; i < values.length; i++) {
            Value value = valueOf(correlation, occurrence, names.get(i));
            values[i] = value == null ? null : Value.of(Glob.fold(value.text()));
            any |= value != null;
        }
        return any ? new Key(values) : null;
    }

    private @Nullable BigDecimal numberOf(Occurrence occurrence) {
        Value value = valueOf(correlation, occurrence, correlation.fields.get(0));
        return value == null ? null : Comparison.number(value.text());
    }

    private boolean isShare() {
        return correlation.type == Correlation.Type.VALUE_PERCENTILE && correlation.percentile == null;
    }

    private Collection<List<Occurrence>> groups(List<Occurrence> occurrences) {
        boolean numeric =
                !correlation.fields.isEmpty() && correlation.type != Correlation.Type.VALUE_COUNT && !isShare();
        Map<Key, List<Occurrence>> groups = new HashMap<>();
        Set<List<Object>> seen = new HashSet<>();
        for (Occurrence occurrence : occurrences) {
            Key group = keyOf(occurrence, correlation.groupBy);
            boolean measurable = numeric ? numberOf(occurrence) != null : keyOf(occurrence, correlation.fields) != null;
            // An event that matches two of the rules is still one event.
            if (group != null
                    && measurable
                    && (temporal
                            || correlation.rules().size() == 1
                            || seen.add(List.of(group, occurrence.event(), occurrence.unit())))) {
                groups.computeIfAbsent(group, unseen -> new ArrayList<>()).add(occurrence);
            }
        }
        return groups.values();
    }

    private void sweep(List<Occurrence> group) {
        group.sort(Comparator.comparingLong(Occurrence::time).thenComparingInt(Occurrence::rule));
        boolean grows = switch (correlation.type) {
            case VALUE_AVG, VALUE_PERCENTILE, VALUE_MEDIAN -> false;
            default -> Set.of(Comparison.GT, Comparison.GTE).containsAll(correlation.bounds.keySet());
        };
        if (grows) {
            slide(group);
            return;
        }
        for (int from = 0, to; from < group.size(); from = to) {
            to = endOf(group, from, correlation.timespan);
            judge(group.subList(from, to));
        }
    }

    private static int endOf(List<Occurrence> group, int from, long span) {
        int to = from + 1;
        while (to < group.size() && group.get(to).time() - group.get(from).time() <= span) {
            to++;
        }
        return to;
    }

    private void slide(List<Occurrence> group) {
        boolean needsFirstRule = correlation.type == Correlation.Type.TEMPORAL_ORDERED
                && !correlation.isMetBy(BigDecimal.valueOf(correlation.rules().size() - 1L));
        Gauge gauge = gauge();
        Firing open = null;
        int oldest = 0;
        int start = 0;
        for (int from = 0, to; from < group.size(); from = to) {
            to = endOf(group, from, 0);
            long since = group.get(from).time() - correlation.timespan;
            gauge.add(group.subList(from, to));
            while (group.get(oldest).time() < since) {
                gauge.remove(group.get(oldest++));
            }
            BigDecimal measured = gauge.read(since);
            if (correlation.isMetBy(measured)) {
                start = Math.max(start, oldest);
                while (needsFirstRule && group.get(start).rule() != 0) {
                    start++;
                }
                if (open != null && start < open.end()) {
                    open.extend(to, measured);
                } else {
                    open = new Firing(correlation, group, start, to, measured);
                    firings.add(open);
                }
            }
        }
    }

    private void judge(List<Occurrence> window) {
        if (isShare()) {
            window.stream()
                    .collect(Collectors.groupingBy(occurrence -> requireNonNull(keyOf(occurrence, correlation.fields))))
                    .values()
                    .forEach(same -> fireIfMet(
                            same,
                            HUNDRED.multiply(BigDecimal.valueOf(same.size()))
                                    .divide(BigDecimal.valueOf(window.size()), MathContext.DECIMAL128)));
        } else if (correlation.percentile != null) {
            fireIfMet(window, percentile(window, correlation.percentile));
        } else {
            Gauge gauge = gauge();
            BigDecimal measured = BigDecimal.ZERO;
            for (int from = 0, to; from < window.size(); from = to) {
                to = endOf(window, from, 0);
                gauge.add(window.subList(from, to));
                BigDecimal now = gauge.read(window.get(0).time());
                measured = temporal ? measured.max(now) : now;
            }
            fireIfMet(window, measured);
        }
    }

    private void fireIfMet(List<Occurrence> members, BigDecimal measured) {
        if (correlation.isMetBy(measured)) {
            firings.add(new Firing(correlation, members, 0, members.size(), measured));
        }
    }

    /** Between two numbers it is interpolated. */
    private BigDecimal percentile(List<Occurrence> window, BigDecimal percent) {
        List<BigDecimal> numbers = window.stream()
                .map(occurrence -> requireNonNull(numberOf(occurrence)))
                .sorted()
                .toList();
        BigDecimal rank =
                percent.multiply(BigDecimal.valueOf(numbers.size() - 1L)).movePointLeft(2);
        BigDecimal below = numbers.get(rank.intValue());
        BigDecimal above = numbers.get(Math.min(rank.intValue() + 1, numbers.size() - 1));
        return below.add(above.subtract(below).multiply(rank.remainder(BigDecimal.ONE)));
    }

    private Gauge gauge() {
        return switch (correlation.type) {
            case EVENT_COUNT -> new Gauge.Distinct(Occurrence::unit);
            case VALUE_COUNT -> new Gauge.Distinct(occurrence -> requireNonNull(keyOf(occurrence, correlation.fields)));
            case TEMPORAL -> new Gauge.Distinct(Occurrence::rule);
            case TEMPORAL_ORDERED -> new Gauge.Sequence(correlation.rules().size());
            default ->
                new Gauge.Sum(
                        occurrence -> requireNonNull(numberOf(occurrence)),
                        correlation.type == Correlation.Type.VALUE_AVG);
        };
    }
}
