package org.sal.modules.network;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sal.api.Words;
import org.sal.api.environment.Environment;
import org.sal.api.environment.Host;
import org.sal.api.environment.ImportedGraph;
import org.sal.modules.common.Vulnerabilities;

/** Makes the graph of steps from an environment: the imported one if there is one, else from networks and hosts. */
final class GraphBuilder {
    private final Environment environment;
    private final List<Node> nodes = new ArrayList<>();
    private final List<List<Integer>> successors = new ArrayList<>();

    private GraphBuilder(Environment environment) {
        this.environment = environment;
        add(Node.network(environment.entry()));
    }

    static StepGraph build(Environment environment) {
        GraphBuilder builder = new GraphBuilder(environment);
        environment.importedGraph().ifPresentOrElse(builder::adopt, builder::walkNetworks);
        return new StepGraph(builder.nodes, builder.successors);
    }

    private int add(Node node) {
        nodes.add(node);
        successors.add(new ArrayList<>());
        return nodes.size() - 1;
    }

    /**
     * Walks outward from the entry, a ring of networks at a time. A network leads to the hosts first met in it, and a host
     * to each of its networks, none of which is nearer the entry. Edges thus grow with hosts, not with pairs of them.
     */
    private void walkNetworks() {
        Map<String, Integer> junctions = new HashMap<>(Map.of(environment.entry(), StepGraph.START));
        Set<Host> waiting = new LinkedHashSet<>(environment.hosts());
        for (Set<String> ring = Set.of(environment.entry()); !ring.isEmpty(); ) {
            Set<String> current = ring;
            Set<String> next = new TreeSet<>();
            List<Host> met = waiting.stream()
                    .filter(host -> !Collections.disjoint(networksOf(host), current))
                    .toList();
            met.forEach(waiting::remove);
            for (Map.Entry<Node, List<String>> step : stepsOf(met).entrySet()) {
                int node = add(step.getKey());
                for (String network : step.getValue()) {
                    if (!junctions.containsKey(network)) {
                        next.add(network);
                    }
                    int junction = junctions.computeIfAbsent(network, unseen -> add(Node.network(unseen)));
                    successors.get(node).add(junction);
                    if (current.contains(network)) {
                        successors.get(junction).add(node);
                    }
                }
            }
            ring = next;
        }
    }

    private List<String> networksOf(Host host) {
        return host.networks().isEmpty() ? List.of(environment.entry()) : host.networks();
    }

    /** Each step with its networks. */
    private Map<Node, List<String>> stepsOf(List<Host> hosts) {
        Map<Node, List<String>> steps = new LinkedHashMap<>();
        Map<List<String>, List<Host>> plain = new LinkedHashMap<>();
        for (Host host : hosts) {
            for (String vulnerability : host.vulnerabilities()) {
                steps.put(
                        new Node(host.name(), List.of(host.name()), vulnerability, Node.worthOf(host.worth())),
                        networksOf(host));
            }
            if (host.vulnerabilities().isEmpty()) {
                plain.computeIfAbsent(networksOf(host), networks -> new ArrayList<>())
                        .add(host);
            }
        }
        plain.forEach((networks, alike) -> {
            List<String> names = alike.stream().map(Host::name).toList();
            int worth = alike.stream()
                    .mapToInt(host -> Node.worthOf(host.worth()))
                    .max()
                    .orElseThrow();
            steps.put(
                    new Node(names.size() == 1 ? names.get(0) : "one of " + Words.list(names, 2), names, null, worth),
                    networks);
        });
        return steps;
    }

    /** A step is a rule that uses a vulnerability, or one that gains code execution without any. */
    private void adopt(ImportedGraph imported) {
        Map<Integer, ImportedGraph.Vertex> vertices =
                imported.vertices().stream().collect(Collectors.toMap(ImportedGraph.Vertex::id, vertex -> vertex));
        Map<Integer, Node> steps = new HashMap<>();
        for (ImportedGraph.Arc arc : imported.arcs()) {
            ImportedGraph.Vertex premise = requireNonNull(vertices.get(arc.premise()));
            ImportedGraph.Vertex conclusion = requireNonNull(vertices.get(arc.conclusion()));
            if (premise.kind() == ImportedGraph.Kind.FACT
                    && premise.vulnerability() != null
                    && premise.host() != null) {
                steps.put(conclusion.id(), step(premise.host(), premise.vulnerability()));
            } else if (conclusion.label().startsWith("execCode") && conclusion.host() != null) {
                steps.putIfAbsent(premise.id(), step(conclusion.host(), null));
            }
        }
        Map<Integer, Integer> nodeOfVertex = new HashMap<>();
        for (ImportedGraph.Vertex vertex : imported.vertices()) {
            int node = add(steps.getOrDefault(vertex.id(), Node.junction(vertex.label())));
            nodeOfVertex.put(vertex.id(), node);
            if (vertex.label().startsWith("attackerLocated")) {
                successors.get(StepGraph.START).add(node);
            }
        }
        imported.arcs()
                .forEach(arc -> successors
                        .get(requireNonNull(nodeOfVertex.get(arc.premise())))
                        .add(nodeOfVertex.get(arc.conclusion())));
    }

    private Node step(String host, @Nullable String vulnerability) {
        String name = Vulnerabilities.hostName(host, environment);
        return new Node(
                name,
                List.of(name),
                vulnerability,
                Node.worthOf(environment.host(host).map(Host::worth).orElse(Host.Worth.MEDIUM)));
    }
}
