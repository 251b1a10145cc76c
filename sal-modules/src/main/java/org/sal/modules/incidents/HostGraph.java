package org.sal.modules.incidents;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.sal.api.Graph;
import org.sal.modules.common.Phrases;

/** An incident's picture: its hosts, with an arrow for each signature from source to target. */
final class HostGraph {
    private static final int MOST_EDGES = 200;

    private HostGraph() {}

    /** A large incident shows the arrows with the most points. An alert without a source loops on its host. */
    static Graph of(List<Clue> clues, Hosts hosts) {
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
        return new Graph(nodes, List.copyOf(edges));
    }

    static String targetOf(Clue clue) {
        return Objects.requireNonNullElse(clue.alert().target(), clue.host());
    }
}
