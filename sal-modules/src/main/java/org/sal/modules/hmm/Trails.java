package org.sal.modules.hmm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sal.modules.network.StepGraph;

/**
 * Viterbi's backward pass for the default model, over one sequence.
 *
 * <p>Staying is free and an unexplained observation costs every state the same, so a score changes only where an
 * observation fits. It is enough to keep, for each step and each zone, the trails that beat all later ones. An
 * observation then costs O(zones), and the best trail after any time is a binary search away.
 */
final class Trails {
    private final StepGraph graph;
    private final Odds odds;
    private final @Nullable Trails inside;
    private final Map<Integer, List<Trail>> ofStep = new HashMap<>();
    private final Map<Integer, List<Trail>> ofZone = new TreeMap<>();

    /** A source's own trails may go on in the later alerts from inside. */
    Trails(StepGraph graph, Odds odds, List<Observation> sequence, @Nullable Trails inside) {
        this.graph = graph;
        this.odds = odds;
        this.inside = inside;
        for (int i = sequence.size() - 1; i >= 0; i--) {
            Observation observation = sequence.get(i);
            for (Trail trail : observation.steps().stream()
                    .map(step -> start(observation, step))
                    .toList()) {
                keep(ofStep, trail.step, trail);
                keep(ofZone, graph.zones().zoneOf(trail.step), trail);
            }
        }
    }

    /** The likeliest trail of all that can be reached from the entry. */
    @Nullable
    Trail best() {
        return bestFrom(StepGraph.START, Long.MIN_VALUE, true);
    }

    List<Trail> keptOfStep(int step) {
        return ofStep.getOrDefault(step, List.of());
    }

    List<Trail> keptOfZone(int zone) {
        return ofZone.getOrDefault(zone, List.of());
    }

    private Trail start(Observation observation, int step) {
        Trail stay = after(ofStep.get(step), Long.MIN_VALUE);
        // An outsider who tries the next host of the same zone has not moved, or any scanner would have the longest
        // path.
        Trail move = bestFrom(step, Long.MIN_VALUE, inside == null);
        if (inside != null) {
            stay = better(stay, after(inside.ofStep.get(step), observation.time()));
            move = better(move, inside.bestFrom(step, observation.time(), true));
        }
        long staying = stay == null ? 0 : stay.odds;
        long moving = move == null ? 0 : move.odds + odds.move(step);
        return new Trail(
                observation, step, moving > staying ? move : stay, odds.gain(observation) + Math.max(staying, moving));
    }

    private @Nullable Trail bestFrom(int node, long time, boolean sideways) {
        int here = graph.zones().zoneOf(node);
        BitSet reachable = graph.zones().zonesFrom(here);
        Trail best = null;
        for (Map.Entry<Integer, List<Trail>> zone : ofZone.entrySet()) {
            if (reachable.get(zone.getKey()) && (sideways || zone.getKey() != here)) {
                best = better(best, after(zone.getValue(), time));
            }
        }
        return best;
    }

    private static void keep(Map<Integer, List<Trail>> kept, int place, Trail trail) {
        List<Trail> trails = kept.computeIfAbsent(place, unseen -> new ArrayList<>(1));
        if (trails.isEmpty() || trail.odds > trails.get(trails.size() - 1).odds) {
            trails.add(trail);
        }
    }

    /** The kept trails get earlier and better, so the best one after a time is the last one after it. */
    private static @Nullable Trail after(@Nullable List<Trail> trails, long time) {
        if (trails == null) {
            return null;
        }
        int later = time == Long.MIN_VALUE ? trails.size() : 0;
        for (int high = trails.size(); later < high; ) {
            int middle = (later + high) >>> 1;
            if (trails.get(middle).observation.time() > time) {
                later = middle + 1;
            } else {
                high = middle;
            }
        }
        return later == 0 ? null : trails.get(later - 1);
    }

    private static @Nullable Trail better(@Nullable Trail a, @Nullable Trail b) {
        return a == null || (b != null && b.odds > a.odds) ? b : a;
    }
}
