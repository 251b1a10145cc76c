package org.sal.modules.rock;

import java.nio.CharBuffer;
import java.util.List;
import org.sal.modules.common.clusters.NeighbourKernel;

/** The number of common neighbours of each two clusters. A cluster goes by the number of its first event. */
final class Links {
    private final long[][] triangle;

    /** From the counts of a {@link LinkKernel}. */
    Links(int size, List<CharBuffer> bands) {
        triangle = new long[size][];
        for (int event = 0; event < size; event++) {
            CharBuffer band = bands.get(event / NeighbourKernel.TILE);
            triangle[event] = new long[event];
            for (int other = 0; other < event; other++) {
                triangle[event][other] = band.get();
            }
        }
    }

    long between(int cluster, int other) {
        return triangle[Math.max(cluster, other)][Math.min(cluster, other)];
    }

    void add(int cluster, int other, long links) {
        triangle[Math.max(cluster, other)][Math.min(cluster, other)] += links;
    }
}
