package org.sal.modules.network;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.api.Context;
import org.sal.api.Words;
import org.sal.api.environment.Environment;
import org.sal.api.environment.Host;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Vulnerabilities;

/** The steps that an attacker can take from the entry, and which lead to which. Nodes are known by their numbers. */
public final class StepGraph implements Serializable {
    /** The junction at which every attack begins. */
    public static final int START = 0;

    private static final long serialVersionUID = 1;

    private final List<Node> nodes;
    private final List<List<Integer>> successors;
    private final List<List<Integer>> predecessors = new ArrayList<>();
    private final Condensation zones;
    private final List<Integer> steps;
    private final Map<String, List<Integer>> stepsOfHost = new HashMap<>();
    private final Map<String, List<Integer>> stepsOfVulnerability = new HashMap<>();

    StepGraph(List<Node> nodes, List<List<Integer>> successors) {
        this.nodes = nodes;
        this.successors = successors;
        zones = new Condensation(successors);
        nodes.forEach(node -> predecessors.add(new ArrayList<>()));
        IntStream.range(0, nodes.size())
                .forEach(from ->
                        successors.get(from).forEach(to -> predecessors.get(to).add(from)));
        steps = IntStream.range(0, nodes.size())
                .filter(node -> nodes.get(node).isStep())
                .boxed()
                .toList();
        for (int step : steps) {
            Node node = nodes.get(step);
            node.hosts()
                    .forEach(host -> stepsOfHost
                            .computeIfAbsent(host, unseen -> new ArrayList<>())
                            .add(step));
            if (node.vulnerability() != null) {
                stepsOfVulnerability
                        .computeIfAbsent(node.vulnerability(), unseen -> new ArrayList<>())
                        .add(step);
            }
        }
    }

    /** The graph of the job's environment, which its modules share. */
    public static StepGraph of(Context context) {
        return context.shared(
                StepGraph.class, () -> GraphBuilder.build(context.pool().environment()));
    }

    /** What a module that walks this graph lacks in an environment. */
    public static Optional<String> lackedBy(Environment environment) {
        boolean known =
                !environment.hosts().isEmpty() || environment.importedGraph().isPresent();
        return known
                ? Optional.empty()
                : Optional.of(
                        "to know the network; give a network description, a scan or a MulVAL attack graph with --env");
    }

    /** A sentence for each thing about the environment that keeps alerts out of this graph. */
    public List<String> notes(Environment environment) {
        List<String> apart = environment.hosts().stream()
                .map(Host::name)
                .filter(host -> !stepsOfHost.containsKey(host))
                .toList();
        return apart.isEmpty() || environment.importedGraph().isPresent()
                ? List.of()
                : List.of("No attack path leads to these, because no host joins their networks to "
                        + environment.entry() + ": "
                        + Words.list(apart, 5)
                        + ". Describe the router or firewall as a host with an address in each network.");
    }

    public Node node(int number) {
        return nodes.get(number);
    }

    public int size() {
        return nodes.size();
    }

    /** The nodes that are not junctions. */
    public List<Integer> steps() {
        return steps;
    }

    public Condensation zones() {
        return zones;
    }

    public List<Integer> stepsOn(String host) {
        return stepsOfHost.getOrDefault(host, List.of());
    }

    public List<Integer> stepsUsing(String vulnerability) {
        return stepsOfVulnerability.getOrDefault(vulnerability, List.of());
    }

    /** The steps on an alert's targets. An imported graph may name hosts that the environment does not describe. */
    public List<Integer> stepsOnTargets(Alert alert, Environment environment) {
        List<Integer> found = new ArrayList<>();
        for (String address : alert.targets()) {
            found.addAll(stepsOn(Vulnerabilities.hostName(address, environment)));
        }
        if (found.isEmpty() && alert.targetName() != null) {
            found.addAll(stepsOn(Vulnerabilities.hostName(alert.targetName(), environment)));
        }
        return alert.targets().size() > 1 ? found.stream().distinct().toList() : found;
    }

    /** The steps that one of the shortest ways between two nodes passes. */
    public List<Integer> between(int from, int to) {
        Map<Integer, Integer> cameFrom = new HashMap<>(Map.of(from, from));
        for (Deque<Integer> queue = new ArrayDeque<>(List.of(from)); !queue.isEmpty() && !cameFrom.containsKey(to); ) {
            int at = queue.remove();
            for (int next : successors.get(at)) {
                if (zones.reaches(next, to) && cameFrom.putIfAbsent(next, at) == null) {
                    queue.add(next);
                }
            }
        }
        Deque<Integer> passed = new ArrayDeque<>();
        for (int at = cameFrom.getOrDefault(to, from); at != from; at = requireNonNull(cameFrom.get(at))) {
            if (nodes.get(at).isStep()) {
                passed.addFirst(at);
            }
        }
        return List.copyOf(passed);
    }

    /** The steps that can directly follow a node, the most tempting first: vulnerable, further in, and valuable. */
    public List<Integer> after(int node) {
        Comparator<Integer> tempting = Comparator.<Integer, Boolean>comparing(
                        step -> nodes.get(step).vulnerability() == null)
                .thenComparing(step -> zones.zoneOf(step) == zones.zoneOf(node))
                .thenComparing(step -> -nodes.get(step).worth())
                .thenComparing(step -> step);
        return nearest(node, successors).stream()
                .filter(step -> nodes.get(step).isStep())
                .sorted(tempting)
                .toList();
    }

    /** The names of the hosts and junctions from which a step can be taken directly. */
    public Set<String> placesBefore(int step) {
        return nearest(step, predecessors).stream()
                .map(nodes::get)
                .flatMap(node -> node.isStep() ? node.hosts().stream() : Stream.of(node.name()))
                .collect(Collectors.toSet());
    }

    public static String placeOfNetwork(String network) {
        return Node.network(network).name();
    }

    /** All that edges lead to through junctions alone. */
    private Set<Integer> nearest(int node, List<List<Integer>> edges) {
        Set<Integer> seen = new HashSet<>();
        for (Deque<Integer> queue = new ArrayDeque<>(edges.get(node)); !queue.isEmpty(); ) {
            int at = queue.remove();
            if (seen.add(at) && !nodes.get(at).isStep()) {
                queue.addAll(edges.get(at));
            }
        }
        return seen;
    }
}
