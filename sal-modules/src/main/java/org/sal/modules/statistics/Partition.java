package org.sal.modules.statistics;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The alerts of a timeline, dealt into numbered series. Each series lists its alerts' indexes in time order. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Partition(int[] seriesOfAlert, int[][] series) {
    private static final int NONE = -1;

    /** Takes each alert's value in turn. An alert without one is in no series. */
    static final class Builder {
        private final Map<String, Integer> numbers = new HashMap<>();
        private final int[] seriesOfAlert;
        private int size;

        Builder(int alerts) {
            seriesOfAlert = new int[alerts];
        }

        void add(@Nullable String value) {
            seriesOfAlert[size++] = value == null ? NONE : numbers.computeIfAbsent(value, unseen -> numbers.size());
        }

        Partition build() {
            return of(seriesOfAlert, numbers.size());
        }
    }

    /** Splits each series by another partition. Alerts that are in none of the other's stay together. */
    Partition splitBy(Partition other) {
        int[] split = new int[seriesOfAlert.length];
        Arrays.fill(split, NONE);
        int[] latest = new int[other.series.length + 1];
        Arrays.fill(latest, NONE);
        int count = 0;
        for (int[] members : series) {
            int firstPart = count;
            for (int alert : members) {
                int place = other.seriesOfAlert[alert] + 1;
                if (latest[place] < firstPart) {
                    latest[place] = count++;
                }
                split[alert] = latest[place];
            }
        }
        return of(split, count);
    }

    private static Partition of(int[] seriesOfAlert, int count) {
        int[] left = new int[count];
        for (int number : seriesOfAlert) {
            if (number != NONE) {
                left[number]++;
            }
        }
        int[][] series = new int[count][];
        Arrays.setAll(series, number -> new int[left[number]]);
        for (int alert = seriesOfAlert.length - 1; alert >= 0; alert--) {
            int number = seriesOfAlert[alert];
            if (number != NONE) {
                series[number][--left[number]] = alert;
            }
        }
        return new Partition(seriesOfAlert, series);
    }
}
