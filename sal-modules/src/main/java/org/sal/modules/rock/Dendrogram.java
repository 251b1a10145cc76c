package org.sal.modules.rock;

import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.sal.api.Compute;
import org.sal.api.Context;
import org.sal.api.Finding;
import org.sal.api.Words;
import org.sal.modules.common.Batches;
import org.sal.modules.common.UnionFind;
import org.sal.modules.common.clusters.Describer;
import org.sal.modules.common.clusters.Likeness;

/** All of a component's merges in order, and how many of them have been taken. */
final class Dendrogram {
    static final Comparator<Dendrogram> BY_NEXT_MERGE = Comparator.comparingDouble(
                    (Dendrogram dendrogram) -> -dendrogram.next().goodness())
            .thenComparing(dendrogram ->
                    dendrogram.component.identity(dendrogram.next().lower()));

    private final Component component;
    private final List<Merge> merges;
    private int taken;

    private Dendrogram(Component component, Links links, Context context) {
        this.component = component;
        merges = Merger.merges(component, links, context);
    }

    /** Counts links for as many components at once as fit the device, and merges each on a thread. */
    static List<Dendrogram> of(List<Component> unordered, Likeness likeness, Context context) {
        Compute compute = context.compute();
        List<Component> components = compute.each(unordered, Component::inValueOrder);
        compute.offload(components.stream()
                .mapToLong(component -> LinkKernel.nanosFor(component.size(), likeness))
                .sum());
        List<Dendrogram> all = new ArrayList<>();
        for (List<Component> batch :
                Batches.of(components, component -> LinkKernel.bytesFor(component.size()), compute.kernelBytes())) {
            List<List<CharBuffer>> counts = LinkKernel.count(batch, likeness, compute);
            all.addAll(compute.each(
                    IntStream.range(0, batch.size()).boxed().toList(),
                    index -> new Dendrogram(
                            batch.get(index), new Links(batch.get(index).size(), counts.get(index)), context)));
        }
        return all;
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
