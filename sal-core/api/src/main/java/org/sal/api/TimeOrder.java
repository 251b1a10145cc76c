package org.sal.api;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * A stable sort of aggregates by their first times.
 *
 * <p>It sorts numbers that hold a time's leading bits and an index, so it visits each aggregate once and not at every
 * comparison. Only times that lie months apart lose bits, and are then compared in full.
 */
public final class TimeOrder {
    private TimeOrder() {}

    /** The aggregates' indexes, the earliest first. */
    public static int[] of(List<Aggregate> aggregates) {
        long[] times = new long[aggregates.size()];
        long earliest = Long.MAX_VALUE;
        long latest = Long.MIN_VALUE;
        for (int index = 0; index < times.length; index++) {
            times[index] = aggregates.get(index).first();
            earliest = Math.min(earliest, times[index]);
            latest = Math.max(latest, times[index]);
        }
        int indexBits = Integer.SIZE - Integer.numberOfLeadingZeros(times.length);
        int dropped = Math.max(0, indexBits + 1 - Long.numberOfLeadingZeros(latest - earliest));
        long[] packed = new long[times.length];
        for (int index = 0; index < times.length; index++) {
            packed[index] = (((times[index] - earliest) >>> dropped) << indexBits) | index;
        }
        Arrays.sort(packed);
        int[] order = new int[times.length];
        Arrays.setAll(order, place -> (int) (packed[place] & ((1L << indexBits) - 1)));
        return dropped == 0
                ? order
                : Arrays.stream(order)
                        .boxed()
                        .sorted(Comparator.comparingLong(index -> times[index]))
                        .mapToInt(Integer::intValue)
                        .toArray();
    }
}
