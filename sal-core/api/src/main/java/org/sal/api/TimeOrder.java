package org.sal.api;

import java.util.Arrays;
import java.util.List;

/**
 * A stable sort of aggregates by their first times.
 *
 * <p>It sorts numbers that hold a time's leading bits and an index, so it visits each aggregate once and not at every
 * comparison. Only times that lie months apart lose bits, and those that then seem equal are sorted again by the lost ones.
 */
public final class TimeOrder {
    private TimeOrder() {}

    /** The aggregates' indexes, the earliest first. */
    public static int[] of(List<Aggregate> aggregates) {
        long[] times = new long[aggregates.size()];
        Arrays.setAll(times, index -> aggregates.get(index).first());
        return of(times);
    }

    /** The times' indexes, the earliest first. */
    public static int[] of(long[] times) {
        long earliest = Long.MAX_VALUE;
        long latest = Long.MIN_VALUE;
        for (long time : times) {
            earliest = Math.min(earliest, time);
            latest = Math.max(latest, time);
        }
        int indexBits = Integer.SIZE - Integer.numberOfLeadingZeros(times.length);
        int dropped = Math.max(0, indexBits + 1 - Long.numberOfLeadingZeros(latest - earliest));
        long[] packed = new long[times.length];
        for (int index = 0; index < times.length; index++) {
            packed[index] = (((times[index] - earliest) >>> dropped) << indexBits) | index;
        }
        Arrays.sort(packed);
        long indexMask = (1L << indexBits) - 1;
        for (int from = 0, to = 1; dropped > 0 && to <= packed.length; to++) {
            if (to == packed.length || packed[to] >>> indexBits != packed[from] >>> indexBits) {
                for (int place = from; to - from > 1 && place < to; place++) {
                    long index = packed[place] & indexMask;
                    packed[place] = ((times[(int) index] - earliest) & ((1L << dropped) - 1)) << indexBits | index;
                }
                Arrays.sort(packed, from, to);
                from = to;
            }
        }
        int[] order = new int[times.length];
        Arrays.setAll(order, place -> (int) (packed[place] & indexMask));
        return order;
    }
}
