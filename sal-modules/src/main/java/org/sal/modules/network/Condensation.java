package org.sal.modules.network;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.alg.connectivity.GabowStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.TopologicalOrderIterator;

/** A directed graph with its cycles folded into zones. Zones are numbered so that every edge leads to a later one. */
public final class Condensation implements Serializable {
    private static final long serialVersionUID = 1;

    private final int[] zoneOfNode;
    private final int[][] earlier;
    private final BitSet[] reach;

    public Condensation(List<List<Integer>> successors) {
        org.jgrapht.Graph<Integer, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
        IntStream.range(0, successors.size()).forEach(graph::addVertex);
        IntStream.range(0, successors.size())
                .forEach(from -> successors.get(from).forEach(to -> graph.addEdge(from, to)));
        List<Set<Integer>> cycles = new GabowStrongConnectivityInspector<>(graph).stronglyConnectedSets();
        int[] leader = new int[successors.size()];
        org.jgrapht.Graph<Integer, DefaultEdge> folded = new DefaultDirectedGraph<>(DefaultEdge.class);
        for (Set<Integer> cycle : cycles) {
            int least = Collections.min(cycle);
            cycle.forEach(node -> leader[node] = least);
            folded.addVertex(least);
        }
        for (int from = 0; from < leader.length; from++) {
            for (int to : successors.get(from)) {
                if (leader[from] != leader[to]) {
                    folded.addEdge(leader[from], leader[to]);
                }
            }
        }
        List<Integer> leaders = new ArrayList<>();
        new TopologicalOrderIterator<>(folded, Comparator.naturalOrder()).forEachRemaining(leaders::add);
        zoneOfNode = new int[leader.length];
        IntStream.range(0, leaders.size()).forEach(zone -> zoneOfNode[leaders.get(zone)] = zone);
        Arrays.setAll(zoneOfNode, node -> zoneOfNode[leader[node]]);
        earlier = leaders.stream()
                .map(node -> folded.incomingEdgesOf(node).stream()
                        .mapToInt(edge -> zoneOfNode[folded.getEdgeSource(edge)])
                        .sorted()
                        .toArray())
                .toArray(int[][]::new);
        reach = Stream.generate(BitSet::new).limit(earlier.length).toArray(BitSet[]::new);
        for (int zone = earlier.length - 1; zone >= 0; zone--) {
            reach[zone].set(zone);
            for (int before : earlier[zone]) {
                reach[before].or(reach[zone]);
            }
        }
    }

    public int zones() {
        return earlier.length;
    }

    public int zoneOf(int node) {
        return zoneOfNode[node];
    }

    /** The zones with an edge into this one. Do not change it. */
    public int[] zonesBefore(int zone) {
        return earlier[zone];
    }

    /** The zones that can be reached from this one, itself too. There are far fewer than nodes. Do not change it. */
    public BitSet zonesFrom(int zone) {
        return reach[zone];
    }

    /** Whether a path leads from one node to another. Each node reaches itself. */
    public boolean reaches(int from, int to) {
        return reach[zoneOfNode[from]].get(zoneOfNode[to]);
    }
}
