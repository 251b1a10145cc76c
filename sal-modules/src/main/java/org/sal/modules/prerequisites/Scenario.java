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
import org.sal.api.Words;
import org.sal.api.environment.Environment;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Phrases;
import org.sal.modules.common.Vulnerabilities;

/** Tells one connected scenario. Its steps are its alerts of one type about one host. */
final class Scenario {
    private static final int MOST_TOLD = 8;
    private static final int MOST_DRAWN = 100;

    private record Place(String type, int weight, boolean reversed, String host) {
        String id() {
            return type + " on " + host;
        }
    }

    private final Typing typing;
    private final Environment environment;
    private final List<Preparation> links;
    private final IdentityHashMap<AlertType, Boolean> aboutSource = new IdentityHashMap<>();
    private final Map<Aggregate, Place> placeOfAlert = new HashMap<>();
    private final Set<Graph.Edge> edges = new HashSet<>();
    private final Map<Place, List<Alert>> steps = new LinkedHashMap<>();

    Scenario(List<Aggregate> members, List<Preparation> links, Typing typing, Environment environment) {
        this.typing = typing;
        this.environment = environment;
        this.links = links;
        members.stream().sorted(Comparator.comparingLong(Aggregate::first)).forEach(this::add);
    }

    private void add(Aggregate aggregate) {
        Alert alert = Alert.of(aggregate);
        AlertType type = requireNonNull(typing.of(aggregate));
        boolean reversed = aboutSource.computeIfAbsent(type, AlertType::isAboutSource);
        Place place = new Place(
                type.name(),
                type.stage().weight,
                reversed,
                name(Objects.requireNonNullElse(reversed ? alert.source() : alert.target(), "an unknown host")));
        placeOfAlert.put(aggregate, place);
        steps.computeIfAbsent(place, unseen -> new ArrayList<>()).add(alert);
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
        Set<Place> drawn = new HashSet<>(weightiest.subList(0, Math.min(MOST_DRAWN, weightiest.size())));
        List<String> reasons =
                tellSteps(new HashSet<>(weightiest.subList(0, Math.min(MOST_TOLD, weightiest.size()))), drawn);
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
                                .flatMap(List::stream)
                                .map(Alert::aggregate)
                                .toList(),
                        reasons)
                .withGraph(picture(drawn));
    }

    /** Also collects the edges between the drawn steps. */
    private List<String> tellSteps(Set<Place> told, Set<Place> drawn) {
        Map<Place, Preparation> causes = new HashMap<>();
        for (Preparation link : links) {
            Place earlier = place(link.earlier());
            Place later = place(link.later());
            if (told.contains(later) && !earlier.equals(later)) {
                causes.merge(
                        later, link, (a, b) -> b.later().first() < a.later().first() ? b : a);
            }
            if (drawn.contains(later) && drawn.contains(earlier)) {
                edges.add(new Graph.Edge(earlier.id(), later.id(), link.predicate()));
            }
        }
        List<String> reasons = new ArrayList<>();
        long since = steps.values().iterator().next().get(0).first();
        steps.forEach((place, alerts) -> {
            if (told.contains(place)) {
                Alert first = alerts.get(0);
                String other = place.reversed ? first.target() : first.source();
                Preparation cause = causes.get(place);
                reasons.add(Phrases.clock(first.first(), since) + " " + place.id()
                        + (other == null ? "" : (place.reversed ? ", to " : ", from ") + name(other)) + ": "
                        + Phrases.shown(first.signature()) + " (" + Words.count(Alert.count(alerts), "alert") + ")"
                        + (cause == null
                                ? ""
                                : "; it builds on '" + cause.predicate() + "', from "
                                        + place(cause.earlier()).id()));
            }
        });
        if (steps.size() > told.size()) {
            reasons.add("And " + Words.count(steps.size() - told.size(), "further step") + ".");
        }
        return reasons;
    }

    private Place place(Aggregate alert) {
        return requireNonNull(placeOfAlert.get(alert));
    }

    private Graph picture(Set<Place> drawn) {
        Map<String, Long> alerts = new HashMap<>();
        drawn.forEach(place -> alerts.merge(place.id(), Alert.count(requireNonNull(steps.get(place))), Long::sum));

        return new Graph(
                alerts.entrySet().stream()
                        .map(node -> new Graph.Node(node.getKey(), "alert", node.getKey(), node.getValue()))
                        .toList(),
                List.copyOf(edges));
    }
}
