package org.sal.modules.hmm;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.sal.modules.network.StepGraph;

/** The inside's kept trails as arrays: a list for each step, then one for each zone. A trail is known by its place. */
final class InsideTrails {
    final Trails trails;
    final int[] starts;
    final long[] times;
    final long[] odds;
    private final List<Trail> all = new ArrayList<>();
    private final IdentityHashMap<Trail, Integer> firstPlaces = new IdentityHashMap<>();

    InsideTrails(StepGraph graph, Trails trails) {
        this.trails = trails;
        starts = new int[graph.size() + graph.zones().zones() + 1];
        for (int list = 0; list < starts.length - 1; list++) {
            all.addAll(list < graph.size() ? trails.keptOfStep(list) : trails.keptOfZone(list - graph.size()));
            starts[list + 1] = all.size();
        }
        times = all.stream().mapToLong(trail -> trail.observation.time()).toArray();
        odds = all.stream().mapToLong(trail -> trail.odds).toArray();
        IntStream.range(0, all.size()).forEach(place -> firstPlaces.putIfAbsent(all.get(place), place));
    }

    /** For each place, the first that has the same trail. */
    int[] ids() {
        return all.stream().mapToInt(this::idOf).toArray();
    }

    int idOf(Trail trail) {
        return requireNonNull(firstPlaces.get(trail));
    }

    Trail get(int id) {
        return all.get(id);
    }
}
