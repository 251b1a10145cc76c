package org.sal.modules.rock;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.sal.api.Context;

/**
 * Merges a component's events into one cluster, best pair first.
 *
 * <p>A pair's goodness stays the same while both clusters last. So each pair is only in the heap of its younger cluster,
 * and is dropped when it comes to the top after the older one has changed.
 */
final class Merger {
    private static final int GONE = Integer.MAX_VALUE;

    private record Offer(Merge merge, int cluster, int birth, Partners partners) {}

    private final Links links;
    private final double[] expectedLinks;
    private final int[] sizes;
    private final int[] births;
    private final int[] candidates;
    private final double[] goodness;
    private final PriorityQueue<Offer> offers = new PriorityQueue<>(Comparator.comparing(Offer::merge));

    private Merger(Component component, Links links) {
        int size = component.size();
        this.links = links;
        double exponent = 1 + 2 * (1 - component.threshold()) / (1 + component.threshold());
        expectedLinks = IntStream.rangeClosed(0, size)
                .mapToDouble(members -> StrictMath.pow(members, exponent))
                .toArray();
        sizes = new int[size];
        Arrays.fill(sizes, 1);
        births = IntStream.range(0, size).toArray();
        candidates = new int[size];
        goodness = new double[size];
    }

    static List<Merge> merges(Component component, Links links, Context context) {
        return new Merger(component, links).run(context);
    }

    private List<Merge> run(Context context) {
        for (int cluster = 0; cluster < sizes.length; cluster++) {
            offer(cluster, partners(cluster));
        }
        List<Merge> merges = new ArrayList<>();
        while (merges.size() < sizes.length - 1) {
            Offer best = offers.remove();
            if (births[best.cluster] != best.birth) {
                continue;
            }
            if (births[best.partners.best()] > best.birth) {
                offer(best.cluster, best.partners);
            } else {
                context.progress(merges.size(), sizes.length);
                merge(best.merge.lower(), best.merge.higher(), sizes.length + merges.size());
                merges.add(best.merge);
            }
        }
        return merges;
    }

    private void merge(int kept, int absorbed, int birth) {
        births[kept] = birth;
        births[absorbed] = GONE;
        sizes[kept] += sizes[absorbed];
        for (int other = 0; other < sizes.length; other++) {
            if (births[other] < birth) {
                links.add(kept, other, links.between(absorbed, other));
            }
        }
        offer(kept, partners(kept));
    }

    private Partners partners(int cluster) {
        int count = 0;
        for (int other = 0; other < sizes.length; other++) {
            if (births[other] < births[cluster] && links.between(cluster, other) > 0) {
                candidates[count] = other;
                goodness[count++] = links.between(cluster, other)
                        / (expectedLinks[sizes[cluster] + sizes[other]]
                                - (expectedLinks[sizes[cluster]] + expectedLinks[sizes[other]]));
            }
        }
        return new Partners(candidates, goodness, count);
    }

    private void offer(int cluster, Partners partners) {
        while (!partners.isEmpty() && births[partners.best()] > births[cluster]) {
            partners.removeBest();
        }
        if (!partners.isEmpty()) {
            int other = partners.best();
            offers.add(new Offer(
                    new Merge(partners.bestGoodness(), Math.min(cluster, other), Math.max(cluster, other)),
                    cluster,
                    births[cluster],
                    partners));
        }
    }
}
