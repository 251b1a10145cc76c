package org.sal.api;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A finding's picture. Nodes and edges are kept sorted, so the order in which a module adds them does not matter. */
public record Graph(List<Node> nodes, List<Edge> edges) {
    /**
     * A thing in the picture.
     *
     * @param kind what it stands for, such as {@code host}, {@code alert}, {@code inferred} or {@code next}
     * @param events how many events it stands for
     */
    public record Node(String id, String kind, String label, long events) {}

    /** A link between two nodes, by their ids. */
    public record Edge(String from, String to, String label) {}

    private static final Comparator<Node> NODE_ORDER = Comparator.comparing(Node::id);
    private static final Comparator<Edge> EDGE_ORDER =
            Comparator.comparing(Edge::from).thenComparing(Edge::to).thenComparing(Edge::label);

    private static <T> List<T> sorted(List<T> items, Comparator<T> order) {
        List<T> distinct = new ArrayList<>(new HashSet<>(items));
        distinct.sort(order);
        return List.copyOf(distinct);
    }

    public Graph {
        nodes = sorted(nodes, NODE_ORDER);
        edges = sorted(edges, EDGE_ORDER);
        Set<String> ids = new HashSet<>();
        for (Node node : nodes) {
            if (!ids.add(node.id())) {
                throw new IllegalArgumentException("two nodes have the id " + node.id());
            }
        }
        for (Edge edge : edges) {
            if (!ids.contains(edge.from()) || !ids.contains(edge.to())) {
                throw new IllegalArgumentException("an edge leads to no node: " + edge);
            }
        }
    }
}
