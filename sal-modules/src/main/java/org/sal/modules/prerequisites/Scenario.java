package org.sal.modules.prerequisites;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.sal.api.Aggregate;
import org.sal.api.Finding;
import org.sal.api.Graph;
import org.sal.api.TimeOrder;
import org.sal.api.Words;
import org.sal.api.environment.Environment;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Phrases;
import org.sal.modules.common.Vulnerabilities;

/** Tells one connected scenario. Its steps are its alerts of one type about one host. */
final class Scenario {
    private static final int MOST_TOLD = 8;
    private static final int MOST_DRAWN = 100;
    private static final int NO_LINK = -1;

    private record Place(String type, int weight, boolean reversed, String host) {
        String id() {
            return type + " on " + host;
        }
    }

    private static final class Step {
        final Place place;
        final List<Aggregate> alerts = new ArrayList<>(1);
        long events;
        boolean told;
        boolean drawn;

        /** The link that prepares its earliest alert from another step, if it is told. */
        int cause = NO_LINK;

        Step(Place place) {
            this.place = place;
        }
    }

    private final Typing typing;
    private final Environment environment;
    private final LinkedAlerts linked;
    private final IdentityHashMap<AlertType, Boolean> aboutSource = new IdentityHashMap<>();
    private final Step[] stepOfAlert;
    private final Set<Graph.Edge> edges = new HashSet<>();
    private final Map<Place, Step> steps = new LinkedHashMap<>();

    Scenario(LinkedAlerts linked, Typing typing, Environment environment) {
        this.typing = typing;
        this.environment = environment;
        this.linked = linked;
        stepOfAlert = new Step[linked.alerts().size()];
        for (int index : TimeOrder.of(linked.alerts())) {
            Aggregate alert = linked.alerts().get(index);
            stepOfAlert[index] = steps.computeIfAbsent(placeOf(alert), Step::new);
            stepOfAlert[index].alerts.add(alert);
            stepOfAlert[index].events += alert.count();
        }
    }

    private Place placeOf(Aggregate aggregate) {
        Alert alert = Alert.of(aggregate);
        AlertType type = requireNonNull(typing.of(aggregate));
        boolean reversed = aboutSource.computeIfAbsent(type, AlertType::isAboutSource);
        return new Place(
                type.name(),
                type.stage().weight,
                reversed,
                name(Objects.requireNonNullElse(reversed ? alert.source() : alert.target(), "an unknown host")));
    }

    private String name(String host) {
        return Phrases.shown(Vulnerabilities.hostName(host, environment));
    }

    Finding toFinding() {
        Map<String, Place> firstOfType = new LinkedHashMap<>();
        steps.keySet().forEach(place -> firstOfType.putIfAbsent(place.type, place));
        List<String> types = List.copyOf(firstOfType.keySet());
        List<Place> weightiest = steps.keySet().stream()
                .sorted(Comparator.<Place, Boolean>comparing(place -> !place.equals(firstOfType.get(place.type)))
                        .thenComparingInt(place -> -place.weight))
                .toList();
        int score = firstOfType.values().stream().mapToInt(Place::weight).sum();
        for (int rank = 0; rank < Math.min(MOST_DRAWN, weightiest.size()); rank++) {
            Step step = requireNonNull(steps.get(weightiest.get(rank)));
            step.drawn = true;
            step.told = rank < MOST_TOLD;
        }
        followLinks();
        List<String> reasons = tellSteps();
        reasons.add("Scored " + score + " for its " + Words.count(types.size(), "type")
                + " of alert, with later stages of an attack counting for more.");
        Set<String> hosts = weightiest.stream().map(Place::host).collect(Collectors.toCollection(LinkedHashSet::new));
        String title = Words.list(hosts, 2) + ": "
                + (types.size() <= 4
                        ? String.join(", then ", types)
                        : Words.count(types.size(), "kind") + " of step, from " + types.get(0) + " to "
                                + weightiest.get(weightiest.get(0).type.equals(types.get(0)) ? 1 : 0).type);
        return Finding.of(
                        title,
                        score,
                        steps.values().stream()
                                .flatMap(step -> step.alerts.stream())
                                .toList(),
                        reasons)
                .withGraph(picture());
    }

    /** Finds the told steps' causes, and the edges between the drawn ones. */
    private void followLinks() {
        for (int link = 0; link < linked.later().length; link++) {
            Step earlier = stepOfAlert[linked.earlier()[link]];
            Step later = stepOfAlert[linked.later()[link]];
            if (later.told
                    && !earlier.equals(later)
                    && (later.cause == NO_LINK || timeOf(link) < timeOf(later.cause))) {
                later.cause = link;
            }
            if (later.drawn && earlier.drawn) {
                edges.add(new Graph.Edge(
                        earlier.place.id(),
                        later.place.id(),
                        linked.predicates().get(link)));
            }
        }
    }

    private long timeOf(int link) {
        return linked.alerts().get(linked.later()[link]).first();
    }

    private List<String> tellSteps() {
        List<String> reasons = new ArrayList<>();
        long since = steps.values().iterator().next().alerts.get(0).first();
        steps.forEach((place, step) -> {
            if (step.told) {
                Alert first = Alert.of(step.alerts.get(0));
                String other = place.reversed ? first.target() : first.source();
                reasons.add(Phrases.clock(first.first(), since) + " " + place.id()
                        + (other == null ? "" : (place.reversed ? ", to " : ", from ") + name(other)) + ": "
                        + Phrases.shown(first.signature()) + " (" + Words.count(step.events, "alert") + ")"
                        + (step.cause == NO_LINK
                                ? ""
                                : "; it builds on '" + linked.predicates().get(step.cause) + "', from "
                                        + stepOfAlert[linked.earlier()[step.cause]].place.id()));
            }
        });
        if (steps.size() > MOST_TOLD) {
            reasons.add("And " + Words.count(steps.size() - MOST_TOLD, "further step") + ".");
        }
        return reasons;
    }

    private Graph picture() {
        Map<String, Long> alerts = new HashMap<>();
        steps.values().stream()
                .filter(step -> step.drawn)
                .forEach(step -> alerts.merge(step.place.id(), step.events, Long::sum));

        return new Graph(
                alerts.entrySet().stream()
                        .map(node -> new Graph.Node(node.getKey(), "alert", node.getKey(), node.getValue()))
                        .toList(),
                List.copyOf(edges));
    }
}
