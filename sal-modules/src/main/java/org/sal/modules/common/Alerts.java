package org.sal.modules.common;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.sal.api.Aggregate;
import org.sal.api.Context;

/**
 * Every alert of a job, by its first time. The order of alerts that start together depends only on their values.
 *
 * <p>It holds only the aggregates, and makes an {@link Alert} each time that one is asked for.
 */
public final class Alerts extends AbstractList<Alert> implements java.util.RandomAccess {
    private final Aggregate[] ordered;

    private Alerts(List<Aggregate> aggregates) {
        ordered = roughlyByTime(aggregates.stream().filter(Alert::isAlert).toList());
        Arrays.sort(ordered, Comparator.comparingLong(Aggregate::first));
    }

    public static Alerts inTimeOrder(Context context) {
        List<Aggregate> aggregates = context.aggregates(Alert.grouping(context));
        return context.shared(Alerts.class, () -> new Alerts(aggregates));
    }

    /** Sorts numbers that hold a time's leading bits and an index. That is stable, and leaves little to the slow sort. */
    private static Aggregate[] roughlyByTime(List<Aggregate> aggregates) {
        long[] packed = aggregates.stream().mapToLong(Aggregate::first).toArray();
        long earliest = Arrays.stream(packed).min().orElse(0);
        long span = Arrays.stream(packed).max().orElse(0) - earliest;
        int indexBits = Integer.SIZE - Integer.numberOfLeadingZeros(packed.length);
        int dropped = Math.max(0, indexBits + 1 - Long.numberOfLeadingZeros(span));
        Arrays.setAll(packed, index -> (((packed[index] - earliest) >>> dropped) << indexBits) | index);
        Arrays.sort(packed);
        Aggregate[] sorted = new Aggregate[packed.length];
        Arrays.setAll(sorted, place -> aggregates.get((int) (packed[place] & ((1L << indexBits) - 1))));
        return sorted;
    }

    @Override
    public Alert get(int index) {
        return Alert.of(ordered[index]);
    }

    public Aggregate aggregate(int index) {
        return ordered[index];
    }

    public List<Aggregate> aggregates(int[] indexes) {
        Aggregate[] chosen = new Aggregate[indexes.length];
        Arrays.setAll(chosen, place -> ordered[indexes[place]]);
        return List.of(chosen);
    }

    /** How many events they stand for. */
    public long events() {
        return Arrays.stream(ordered).mapToLong(Aggregate::count).sum();
    }

    @Override
    public int size() {
        return ordered.length;
    }
}
