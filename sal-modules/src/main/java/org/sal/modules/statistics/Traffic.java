package org.sal.modules.statistics;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sal.api.Graph;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Phrases;

/** Draws who raised which signature against whom, for a finding's largest aggregates. */
final class Traffic {
    private static final int MOST_AGGREGATES = 50;

    private final Map<String, Graph.Node> nodes = new HashMap<>();
    private final List<Graph.Edge> edges = new ArrayList<>();

    private Traffic() {}

    static Graph graph(List<Alert> alerts) {
        List<Alert> largest = new ArrayList<>(alerts);
        largest.sort(Comparator.comparingLong(alert -> -alert.count()));
        Traffic traffic = new Traffic();
        for (int rank = 0; rank < largest.size(); rank++) {
            traffic.add(largest.get(rank), rank < MOST_AGGREGATES);
        }
        return new Graph(List.copyOf(traffic.nodes.values()), traffic.edges);
    }

    private void add(Alert alert, boolean drawn) {
        String signature = count("alert", alert.signature(), alert, drawn);
        String source = alert.source();
        String target = alert.target();
        if (source != null) {
            link(count("host", source, alert, drawn), signature, "raises", drawn);
        }
        if (target != null) {
            link(
                    signature,
                    target.equals(source) ? id("host", target) : count("host", target, alert, drawn),
                    "on",
                    drawn);
        }
    }

    /** An aggregate that is not drawn still counts in the nodes that are. */
    private String count(String kind, String name, Alert alert, boolean drawn) {
        String id = id(kind, name);
        Graph.Node known = nodes.get(id);
        if (known != null || drawn) {
            nodes.put(
                    id,
                    new Graph.Node(
                            id, kind, Phrases.shown(name), alert.count() + (known == null ? 0 : known.events())));
        }
        return id;
    }

    private void link(String from, String to, String label, boolean drawn) {
        if (drawn) {
            edges.add(new Graph.Edge(from, to, label));
        }
    }

    private static String id(String kind, String name) {
        return kind + ":" + Phrases.shown(name);
    }
}
