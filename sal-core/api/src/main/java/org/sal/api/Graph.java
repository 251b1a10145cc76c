package org.sal.api;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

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

    private static final Comparator<Node> NODE_ORDER = (a, b) -> a.id.compareTo(b.id);
    private static final Comparator<Edge> EDGE_ORDER = (a, b) -> !a.from.equals(b.from)
            ? a.from.compareTo(b.from)
            : !a.to.equals(b.to) ? a.to.compareTo(b.to) : a.label.compareTo(b.label);

    /** In order and without repeats. */
    private static <T> List<T> sorted(List<T> items, Comparator<T> order) {
        List<T> all = new ArrayList<>(items);
        all.sort(order);
        int kept = 0;
        for (T item : all) {
            if (kept == 0 || !item.equals(all.get(kept - 1))) {
                all.set(kept++, item);
            }
        }
        return List.copyOf(kept == all.size() ? all : all.subList(0, kept));
    }

    public Graph {
        nodes = sorted(nodes, NODE_ORDER);
        edges = sorted(edges, EDGE_ORDER);
        String[] ids = new String[nodes.size()];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = nodes.get(i).id();
            if (i > 0 && ids[i].equals(ids[i - 1])) {
                throw new IllegalArgumentException("two nodes have the id " + ids[i]);
            }
        }
        for (Edge edge : edges) {
            if (Arrays.binarySearch(ids, edge.from()) < 0 || Arrays.binarySearch(ids, edge.to()) < 0) {
                throw new IllegalArgumentException("an edge leads to no node: " + edge);
            }
        }
    }
}
