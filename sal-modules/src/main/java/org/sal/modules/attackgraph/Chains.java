package org.sal.modules.attackgraph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.modules.network.Condensation;
import org.sal.modules.network.StepGraph;

/**
 * Finds, for each match, the heaviest chain that ends in it.
 *
 * <p>A match may follow an earlier one whose zone leads to its own. Within a zone every step reaches every other, and
 * a chain could go round for ever. There it may follow only an alert on its own source, and only if that host was hit
 * before its own first was.
 */
final class Chains {
    /** Added when an alert comes from the host of the step before. It is less than any host weighs. */
    static final long CONTINUITY = 1;

    static final long WEIGHT_PER_WORTH = 5;

    /** A chain, from its end. Order counts the matches in time. */
    record Link(Match match, @Nullable Link previous, long weight, int order) {}

    private final StepGraph graph;
    private final Condensation zones;
    private final @Nullable Link[] bestInZone;
    private final @Nullable Link[] bestAtStep;
    private final @Nullable Link[] bestBeforeZone;
    private final Map<String, Long> firstHit = new HashMap<>();

    private Chains(StepGraph graph) {
        this.graph = graph;
        zones = graph.zones();
        bestInZone = new Link[zones.zones()];
        bestBeforeZone = new Link[zones.zones()];
        bestAtStep = new Link[graph.size()];
    }

    /** The matches must be in time order. The links are in the same order. */
    static List<Link> of(StepGraph graph, List<Match> matches) {
        Chains chains = new Chains(graph);
        List<Link> links = new ArrayList<>(matches.size());
        int published = 0;
        for (Match match : matches) {
            // Alerts that start together cannot follow each other.
            if (published < links.size()
                    && links.get(published).match.alert().first()
                            < match.alert().first()) {
                chains.publish(links.subList(published, links.size()));
                published = links.size();
            }
            links.add(chains.extend(match, links.size()));
        }
        return links;
    }

    private void publish(List<Link> links) {
        int firstChanged = zones.zones();
        for (Link link : links) {
            int step = link.match.step();
            int zone = zones.zoneOf(step);
            bestAtStep[step] = better(bestAtStep[step], link);
            if (bestInZone[zone] == null || link.weight >= requireNonNull(bestInZone[zone]).weight) {
                bestInZone[zone] = link;
                firstChanged = Math.min(firstChanged, zone);
            }
        }
        for (int zone = firstChanged + 1; zone < zones.zones(); zone++) {
            for (int before : zones.zonesBefore(zone)) {
                bestBeforeZone[zone] = better(bestBeforeZone[zone], better(bestInZone[before], bestBeforeZone[before]));
            }
        }
    }

    private Link extend(Match match, int order) {
        long hit = firstHit.computeIfAbsent(
                graph.node(match.step()).name(), host -> match.alert().first());
        int zone = zones.zoneOf(match.step());
        Link previous = bestBeforeZone[zone];
        long weight = previous == null ? 0 : previous.weight;
        for (int step : match.source() == null ? List.<Integer>of() : graph.stepsOn(match.source())) {
            Link onSource = bestAtStep[step];
            if (onSource != null
                    && onSource.weight + CONTINUITY > weight
                    && zones.reaches(step, match.step())
                    && (zones.zoneOf(step) != zone
                            || firstHit.getOrDefault(graph.node(step).name(), hit) < hit)) {
                previous = onSource;
                weight = onSource.weight + CONTINUITY;
            }
        }
        return new Link(
                match,
                previous,
                weight + WEIGHT_PER_WORTH * graph.node(match.step()).worth(),
                order);
    }

    /** Of equal chains, the later is the likelier cause of what follows. */
    private static @Nullable Link better(@Nullable Link a, @Nullable Link b) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        return a.weight > b.weight || (a.weight == b.weight && a.order > b.order) ? a : b;
    }
}
