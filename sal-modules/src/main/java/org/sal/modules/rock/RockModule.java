package org.sal.modules.rock;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.sal.api.AnalysisModule;
import org.sal.api.Context;
import org.sal.api.Finding;
import org.sal.api.Parameter;
import org.sal.api.Result;
import org.sal.api.Words;
import org.sal.modules.common.clusters.Describer;
import org.sal.modules.common.clusters.Likeness;

/**
 * Merges the clusters with the most common neighbours for their size, until so many remain (ROCK; Guha, Rastogi and
 * Shim, 1999).
 *
 * <p>Links never cross components of the neighbour graph, so each component's merges are found on their own, and then
 * taken in the order of their goodness. A component of n events takes O(n^3 / 64) to count links, O(n^2 log n) to merge,
 * and O(n^2) memory.
 *
 * <p>A component above {@code largest} is left whole. The number of clusters has to be guessed.
 */
public final class RockModule implements AnalysisModule {
    private static final Parameter<Integer> CLUSTERS = Parameter.whole(
            "clusters",
            1,
            1,
            Integer.MAX_VALUE,
            "Merging stops when this many clusters remain, single events included, or no links do.");
    private static final Parameter<Integer> LARGEST = Parameter.whole(
            "largest", 3000, 2, 20_000, "A component of more events is one cluster, since merging is quadratic.");

    @Override
    public String id() {
        return "rock";
    }

    @Override
    public String description() {
        return "Clusters events by how many neighbours they have in common.";
    }

    @Override
    public Reads reads() {
        return Reads.EVENTS;
    }

    @Override
    public List<Parameter<?>> parameters() {
        return Stream.concat(Likeness.PARAMETERS.stream(), Stream.of(CLUSTERS, LARGEST))
                .toList();
    }

    @Override
    public Result run(Context context) {
        Likeness likeness = Likeness.of(context, id());
        List<Component> components = Bucket.components(context, likeness);
        List<Component> linked =
                components.stream().filter(component -> component.size() > 1).toList();
        // Merging to the end gives the components, so only clusters beyond their number take any work.
        boolean stopsEarly = context.get(CLUSTERS) > components.size();
        int largest = context.get(LARGEST);
        List<Component> split = linked.stream()
                .filter(component -> stopsEarly && component.size() <= largest)
                .sorted(Comparator.comparingInt(Component::size).reversed())
                .toList();
        List<Dendrogram> dendrograms = Dendrogram.of(split, likeness, context);
        mergeBestFirst(
                dendrograms,
                components.size()
                        + split.stream()
                                .mapToLong(component -> component.size() - 1)
                                .sum()
                        - context.get(CLUSTERS));

        Describer describer = new Describer(likeness);
        List<String> tooLarge = List.of("With more than " + Words.count(largest, "event")
                + ", this component was left whole. Raise rock.largest to cluster within it.");
        List<Finding> findings = new ArrayList<>(context.compute()
                .each(
                        linked.stream()
                                .filter(component -> !stopsEarly || component.size() > largest)
                                .toList(),
                        component -> describer.describe(component.aggregates(), stopsEarly ? tooLarge : List.of())));
        context.compute()
                .each(dendrograms, dendrogram -> dendrogram.findings(describer))
                .forEach(findings::addAll);

        List<String> notes = new ArrayList<>(Describer.notes(context.events().size()
                - components.stream().mapToLong(Component::size).sum()));
        if (!stopsEarly && !linked.isEmpty()) {
            notes.add("Merging ran out of links at " + Words.count(components.size(), "cluster")
                    + ", single events included. Set rock.clusters above that to split them.");
        }
        return Result.of(findings).withNotes(notes);
    }

    private static void mergeBestFirst(List<Dendrogram> dendrograms, long merges) {
        PriorityQueue<Dendrogram> best = new PriorityQueue<>(Dendrogram.BY_NEXT_MERGE);
        best.addAll(dendrograms);
        for (long left = merges; left > 0 && !best.isEmpty(); left--) {
            Dendrogram next = best.remove();
            if (next.takeMerge()) {
                best.add(next);
            }
        }
    }
}
