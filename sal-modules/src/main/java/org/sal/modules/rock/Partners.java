package org.sal.modules.rock;

import java.util.Arrays;

/** A heap of the clusters that one could merge with, on plain arrays. The best comes first, and of equals the lowest. */
final class Partners {
    private final int[] clusters;
    private final double[] goodness;
    private int size;

    /** Takes the first {@code size} of each array. */
    Partners(int[] clusters, double[] goodness, int size) {
        this.clusters = Arrays.copyOf(clusters, size);
        this.goodness = Arrays.copyOf(goodness, size);
        this.size = size;
        for (int place = size / 2 - 1; place >= 0; place--) {
            sink(place, clusters[place], goodness[place]);
        }
    }

    boolean isEmpty() {
        return size == 0;
    }

    int best() {
        return clusters[0];
    }

    double bestGoodness() {
        return goodness[0];
    }

    void removeBest() {
        size--;
        sink(0, clusters[size], goodness[size]);
    }

    private void sink(int from, int cluster, double itsGoodness) {
        int place = from;
        for (int child = 2 * place + 1; child < size; child = 2 * place + 1) {
            if (child + 1 < size && beats(child + 1, clusters[child], goodness[child])) {
                child++;
            }
            if (!beats(child, cluster, itsGoodness)) {
                break;
            }
            clusters[place] = clusters[child];
            goodness[place] = goodness[child];
            place = child;
        }
        clusters[place] = cluster;
        goodness[place] = itsGoodness;
    }

    private boolean beats(int place, int cluster, double itsGoodness) {
        return goodness[place] > itsGoodness || (goodness[place] == itsGoodness && clusters[place] < cluster);
    }
}
