package org.sal.modules.rock;

import org.sal.api.Context;

/** The number of common neighbours of each two clusters. A cluster goes by the number of its first event. */
final class Links {
    private final long[][] triangle;

    Links(Component component, Context context) {
        int size = component.size();
        long[][] neighbours = new long[size][(size + Long.SIZE - 1) / Long.SIZE];
        for (int event = 0; event < size; event++) {
            context.progress(event, 2L * size);
            for (int other = 0; other <= event; other++) {
                if (component.areNeighbours(event, other)) {
                    neighbours[event][other / Long.SIZE] |= 1L << other;
                    neighbours[other][event / Long.SIZE] |= 1L << event;
                }
            }
        }
        triangle = new long[size][];
        for (int event = 0; event < size; event++) {
            context.progress((long) size + event, 2L * size);
            triangle[event] = new long[event];
            for (int other = 0; other < event; other++) {
                triangle[event][other] = common(neighbours[event], neighbours[other]);
            }
        }
    }

    private static int common(long[] bits, long[] others) {
        int count = 0;
        for (int word = 0; word < bits.length; word++) {
            count += Long.bitCount(bits[word] & others[word]);
        }
        return count;
    }

    long between(int cluster, int other) {
        return triangle[Math.max(cluster, other)][Math.min(cluster, other)];
    }

    void add(int cluster, int other, long links) {
        triangle[Math.max(cluster, other)][Math.min(cluster, other)] += links;
    }
}
