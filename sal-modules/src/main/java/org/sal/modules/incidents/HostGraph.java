package org.sal.modules.incidents;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.sal.api.Graph;
import org.sal.modules.common.Phrases;

/** An incident's picture: its hosts, with an arrow for each signature from source to target. */
final class HostGraph {
    private static final int MOST_EDGES = 200;

    private HostGraph() {}

    /** A large incident shows the arrows with the most points. An alert without a source loops on its host. */
    static Graph of(List<Clue> clues, Hosts hosts, List<Lead> leads) {
        List<Clue> byPoints = new ArrayList<>(clues);
        byPoints.sort(Comparator.comparingLong(Clue::points).reversed());
        Set<Graph.Edge> edges = new HashSet<>();
        Map<String, Long> alertsOfHost = new HashMap<>();
        for (Clue clue : byPoints) {
            String target = hosts.resolve(targetOf(clue));
            String source =
                    hosts.resolve(Objects.requireNonNullElse(clue.alert().source(), target));
            Graph.Edge edge = new Graph.Edge(source, target, Phrases.shown(clue.signature()));
            if (edges.size() < MOST_EDGES || edges.contains(edge)) {
                edges.add(edge);
                alertsOfHost.merge(target, clue.alert().count(), Long::sum);
                alertsOfHost.merge(
                        source, source.equals(target) ? 0 : clue.alert().count(), Long::sum);
            }
        }
        List<Graph.Node> nodes = new ArrayList<>();
        alertsOfHost.forEach(
                (host, alerts) -> nodes.add(new Graph.Node(host, "host", hosts.nameAndAddress(host), alerts)));
        leads.stream().filter(lead -> !lead.hosts().isEmpty()).forEach(lead -> addPath(lead, nodes, edges));
        return new Graph(nodes, List.copyOf(edges));
    }

    /** Adds the hosts of a path that the alerts do not show, and where it may lead. */
    private static void addPath(Lead lead, List<Graph.Node> nodes, Set<Graph.Edge> edges) {
        Set<String> seen = nodes.stream().map(Graph.Node::id).collect(Collectors.toSet());
        List<String> path = lead.hosts();
        path.stream()
                .distinct()
                .filter(host -> !seen.contains(host))
                .forEach(host -> nodes.add(new Graph.Node(host, "inferred", host, 0)));
        for (int i = 1; i < path.size(); i++) {
            String from = path.get(i - 1);
            String to = path.get(i);
            if (edges.stream()
                    .noneMatch(edge -> edge.from().equals(from) && edge.to().equals(to))) {
                edges.add(new Graph.Edge(from, to, "inferred"));
            }
        }
        for (String next : lead.next()) {
            if (!seen.contains("next " + next)) {
                nodes.add(new Graph.Node("next " + next, "next", next, 0));
                edges.add(new Graph.Edge(path.get(path.size() - 1), "next " + next, "likely next"));
            }
        }
    }

    static String targetOf(Clue clue) {
        return Objects.requireNonNullElse(clue.alert().target(), clue.host());
    }
}
