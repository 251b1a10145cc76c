package org.sal.modules.rock;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.sal.api.Context;
import org.sal.api.Finding;
import org.sal.api.Words;
import org.sal.modules.common.UnionFind;
import org.sal.modules.common.clusters.Describer;

/** All of a component's merges in order, and how many of them have been taken. */
final class Dendrogram {
    static final Comparator<Dendrogram> BY_NEXT_MERGE = Comparator.comparingDouble(
                    (Dendrogram dendrogram) -> -dendrogram.next().goodness())
            .thenComparing(dendrogram ->
                    dendrogram.component.identity(dendrogram.next().lower()));

    private final Component component;
    private final List<Merge> merges;
    private int taken;

    Dendrogram(Component unordered, Context context) {
        component = unordered.inValueOrder();
        merges = Merger.merges(component, context);
    }

    private Merge next() {
        return merges.get(taken);
    }

    /** Returns whether another is left. */
    boolean takeMerge() {
        return ++taken < merges.size();
    }

    List<Finding> findings(Describer describer) {
        if (taken == merges.size()) {
            return List.of(describer.describe(component.aggregates(), List.of()));
        }
        UnionFind clusters = new UnionFind(component.size());
        merges.subList(0, taken).forEach(merge -> clusters.union(merge.lower(), merge.higher()));
        String remark = "They have the most neighbours in common among " + Words.count(component.size(), "event")
                + " that chains of neighbours connect.";
        return clusters.sets(IntStream.range(0, component.size()).boxed().toList()).stream()
                .filter(events -> events.size() > 1)
                .map(events -> component.finding(events, describer, remark))
                .toList();
    }
}
