package org.sal.modules.sigma;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sal.api.Times;

/** Measures a window of occurrences while they enter and leave it in time order. */
interface Gauge {
    /** Takes all occurrences of one time, in the order of their rules. */
    void add(List<Occurrence> moment);

    void remove(Occurrence oldest);

    /** Of the window that starts at a time, and ends with the latest moment. */
    BigDecimal read(long since);

    /** How many different things the occurrences are. */
    final class Distinct implements Gauge {
        private final Function<Occurrence, Object> thing;
        private final Map<Object, Integer> counts = new HashMap<>();

        Distinct(Function<Occurrence, Object> thing) {
            this.thing = thing;
        }

        @Override
        public void add(List<Occurrence> moment) {
            moment.forEach(occurrence -> counts.merge(thing.apply(occurrence), 1, Integer::sum));
        }

        @Override
        public void remove(Occurrence oldest) {
            counts.computeIfPresent(thing.apply(oldest), (same, count) -> count == 1 ? null : count - 1);
        }

        @Override
        public BigDecimal read(long since) {
            return BigDecimal.valueOf(counts.size());
        }
    }

    /** The exact sum or the mean of a number of each occurrence. */
    final class Sum implements Gauge {
        private final Function<Occurrence, BigDecimal> number;
        private final boolean mean;
        private BigDecimal sum = BigDecimal.ZERO;
        private int count;

        Sum(Function<Occurrence, BigDecimal> number, boolean mean) {
            this.number = number;
            this.mean = mean;
        }

        @Override
        public void add(List<Occurrence> moment) {
            moment.forEach(occurrence -> sum = sum.add(number.apply(occurrence)));
            count += moment.size();
        }

        @Override
        public void remove(Occurrence oldest) {
            sum = sum.subtract(number.apply(oldest));
            count--;
        }

        @Override
        public BigDecimal read(long since) {
            return mean ? sum.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128) : sum;
        }
    }

    /** How many of the rules occur in their order, with the last of them now. Events of one time may be in either order. */
    final class Sequence implements Gauge {
        /** By its last rule and its length less one, the latest start of any sequence. */
        private final long[][] starts;

        /** By its length less one, the latest start of a sequence that ends now. */
        private final long[] endingNow;

        Sequence(int rules) {
            starts = Stream.generate(() -> none(rules)).limit(rules).toArray(long[][]::new);
            endingNow = none(rules);
        }

        private static long[] none(int length) {
            long[] times = new long[length];
            Arrays.fill(times, Times.NONE);
            return times;
        }

        @Override
        public void add(List<Occurrence> moment) {
            Arrays.fill(endingNow, Times.NONE);
            long[][] before = Stream.of(starts).map(long[]::clone).toArray(long[][]::new);
            Map<Integer, Set<Occurrence.Event>> events = moment.stream()
                    .collect(Collectors.groupingBy(
                            Occurrence::rule, TreeMap::new, Collectors.mapping(Occurrence::event, Collectors.toSet())));
            events.forEach((rule, own) -> {
                reach(rule, 0, moment.get(0).time());
                for (int earlier = 0; earlier < rule; earlier++) {
                    // An event that matches two rules does not follow itself.
                    long[] followed =
                            own.size() == 1 && own.equals(events.get(earlier)) ? before[earlier] : starts[earlier];
                    for (int length = 0; length <= earlier; length++) {
                        reach(rule, length + 1, followed[length]);
                    }
                }
            });
        }

        private void reach(int rule, int length, long start) {
            starts[rule][length] = Math.max(starts[rule][length], start);
            endingNow[length] = Math.max(endingNow[length], start);
        }

        @Override
        public void remove(Occurrence oldest) {}

        @Override
        public BigDecimal read(long since) {
            int length = endingNow.length;
            while (length > 0 && endingNow[length - 1] < since) {
                length--;
            }
            return BigDecimal.valueOf(length);
        }
    }
}
