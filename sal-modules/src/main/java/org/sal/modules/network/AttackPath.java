package org.sal.modules.network;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sal.api.Finding;
import org.sal.api.Graph;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.api.environment.Environment;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Phrases;
import org.sal.modules.common.Vulnerabilities;

/** Some observed steps in order, told with the unseen ones between them and the likely next ones. */
public final class AttackPath {
    /** The names of the details that {@code incidents} reads. */
    public static final String PATH = "path";

    public static final String NEXT = "next";

    private static final int MOST_NEXT = 3;
    private static final int MOST_TOLD = 12;

    /** A step and its alerts, which are none if it is inferred. */
    public record Visit(int step, List<Alert> alerts) {}

    private final StepGraph graph;
    private final List<Visit> visits = new ArrayList<>();
    private final List<Node> next;

    public AttackPath(StepGraph graph, Environment environment, List<Visit> observed) {
        this.graph = graph;
        int previous = StepGraph.START;
        for (Visit visit : observed) {
            List<String> ends =
                    List.of(graph.node(previous).name(), graph.node(visit.step).name());
            way(previous, visit, environment).stream()
                    .filter(step -> !ends.contains(graph.node(step).name()))
                    .forEach(step -> visits.add(new Visit(step, List.of())));
            visits.add(visit);
            previous = visit.step;
        }
        Set<String> named = visits.stream()
                .map(visit -> graph.node(visit.step).name())
                .collect(Collectors.toCollection(HashSet::new));
        next = graph.after(previous).stream()
                .map(graph::node)
                .filter(node -> named.add(node.name()))
                .limit(MOST_NEXT)
                .toList();
    }

    /** The steps before a visit. If its alert comes from a host that lies between, the attacker came that way. */
    private List<Integer> way(int from, Visit visit, Environment environment) {
        String source = visit.alerts.get(0).source();
        for (int step :
                source == null ? List.<Integer>of() : graph.stepsOn(Vulnerabilities.hostName(source, environment))) {
            if (!graph.node(step).name().equals(graph.node(from).name())
                    && graph.zones().reaches(from, step)
                    && graph.zones().reaches(step, visit.step)) {
                return Stream.of(graph.between(from, step), List.of(step), graph.between(step, visit.step))
                        .flatMap(List::stream)
                        .toList();
            }
        }
        return graph.between(from, visit.step);
    }

    public Finding toFinding(double score, String scoring) {
        List<Alert> alerts = visits.stream()
                .flatMap(visit -> visit.alerts.stream())
                .distinct()
                .toList();
        List<String> reasons = new ArrayList<>();
        long since = alerts.stream().mapToLong(Alert::first).min().orElseThrow();
        visits.stream().limit(MOST_TOLD).forEach(visit -> reasons.add(tell(visit, since)));
        if (visits.size() > MOST_TOLD) {
            reasons.add("And " + Words.count(visits.size() - MOST_TOLD, "further step") + ".");
        }
        if (!next.isEmpty()) {
            reasons.add(
                    "Likely next: " + Words.list(next.stream().map(Node::label).toList(), MOST_NEXT) + ".");
        }
        reasons.add(scoring);
        return Finding.of(title(), score, Alert.aggregates(alerts), reasons)
                .withGraph(picture())
                .withDetail(
                        PATH,
                        new Finding.Table(visits.stream()
                                .map(visit -> row(
                                        graph.node(visit.step),
                                        Map.of("observed", new Value.Flag(!visit.alerts.isEmpty()))))
                                .toList()))
                .withDetail(
                        NEXT,
                        new Finding.Table(
                                next.stream().map(node -> row(node, Map.of())).toList()));
    }

    private String title() {
        List<String> names = visits.stream()
                .map(visit -> visit.alerts.isEmpty()
                        ? "[" + graph.node(visit.step).name() + "]"
                        : graph.node(visit.step).name())
                .toList();
        if (names.size() == 1) {
            return "Attack on " + graph.node(visits.get(0).step).label();
        }
        return "Path "
                + (names.size() <= 7
                        ? String.join(" -> ", names)
                        : String.join(" -> ", names.subList(0, 5)) + " -> ... -> " + names.get(names.size() - 1));
    }

    /** A visit's first alert is the one that the path rests on. */
    private String tell(Visit visit, long since) {
        String label = graph.node(visit.step).label();
        if (visit.alerts.isEmpty()) {
            return "Inferred: " + label + " lies on the way, though no alert shows it.";
        }
        Alert main = visit.alerts.get(0);
        long others = Alert.count(visit.alerts) - main.count();
        return Phrases.clock(main.first(), since) + " " + label + ": " + Phrases.shown(main.signature())
                + (main.source() == null ? "" : ", from " + Phrases.shown(main.source())) + " ("
                + Words.count(main.count(), "alert")
                + (others == 0 ? "" : ", and " + Words.number(others) + " more that could stand in its place") + ")";
    }

    private static Map<String, Value> row(Node node, Map<String, Value> more) {
        Map<String, Value> row = new HashMap<>(more);
        row.put("host", Value.of(node.name()));
        if (node.vulnerability() != null) {
            row.put("vulnerability", Value.of(node.vulnerability()));
        }
        return row;
    }

    private Graph picture() {
        List<Graph.Node> nodes = new ArrayList<>(List.of(
                new Graph.Node("entry", "entry", graph.node(StepGraph.START).name(), 0)));
        List<Graph.Edge> edges = new ArrayList<>();
        String previous = "entry";
        for (Visit visit : visits) {
            String id = "step " + nodes.size();
            nodes.add(new Graph.Node(
                    id,
                    visit.alerts.isEmpty() ? "inferred" : "host",
                    graph.node(visit.step).label(),
                    Alert.count(visit.alerts)));
            edges.add(new Graph.Edge(
                    previous,
                    id,
                    visit.alerts.isEmpty()
                            ? "inferred"
                            : Phrases.shown(visit.alerts.get(0).signature())));
            previous = id;
        }
        for (Node node : next) {
            nodes.add(new Graph.Node("next " + node.name(), "next", node.label(), 0));
            edges.add(new Graph.Edge(previous, "next " + node.name(), "likely next"));
        }
        return new Graph(nodes, edges);
    }
}
