package org.sal.modules.common;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Cuts work into batches that fit a device. */
public final class Batches {
    private Batches() {}

    /** In order. An item that is larger than the budget is a batch of its own. */
    public static <T> List<List<T>> of(List<T> items, ToLongFunction<T> bytes, long budget) {
        List<List<T>> batches = new ArrayList<>();
        long used = 0;
        for (T item : items) {
            long needed = bytes.applyAsLong(item);
            if (batches.isEmpty() || used + needed > budget) {
                batches.add(new ArrayList<>());
                used = 0;
            }
            batches.get(batches.size() - 1).add(item);
            used += needed;
        }
        return batches;
    }
}
