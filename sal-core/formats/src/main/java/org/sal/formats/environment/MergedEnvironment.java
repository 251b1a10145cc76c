package org.sal.formats.environment;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sal.api.environment.Environment;
import org.sal.api.environment.Host;
import org.sal.api.environment.ImportedGraph;
import org.sal.api.environment.RuleInfo;

/** The one picture that all files give together. */
public final class MergedEnvironment implements Environment {
    private static final long serialVersionUID = 1;

    private final Networks networks;
    private final HashMap<String, Host> byAddressOrName;
    private final ArrayList<Host> hosts;
    private final Rules rules;
    private final Tactics tactics;
    private final @Nullable ImportedGraph graph;

    MergedEnvironment(Facts facts) {
        networks = new Networks(facts);
        byAddressOrName = new HashMap<>(new HostMerger(facts.hosts).hosts(networks));
        SortedMap<String, Host> byName = new TreeMap<>();
        byAddressOrName.values().forEach(host -> byName.put(host.name(), host));
        hosts = new ArrayList<>(byName.values());
        rules = facts.rules;
        tactics = facts.tactics;
        graph = facts.graphs.assemble();
    }

    @Override
    public List<Host> hosts() {
        return Collections.unmodifiableList(hosts);
    }

    @Override
    public Optional<Host> host(String addressOrName) {
        Host host = byAddressOrName.get(addressOrName);
        return Optional.ofNullable(
                host != null || hosts.isEmpty() ? host : byAddressOrName.get(HostMerger.key(addressOrName)));
    }

    @Override
    public String entry() {
        return networks.entry();
    }

    @Override
    public String networkOf(String address) {
        return networks.of(address);
    }

    /** How much of each kind is known. */
    public Map<String, Long> counts() {
        Map<String, Long> counts = new LinkedHashMap<>();
        counts.put("hosts", (long) hosts.size());
        counts.put(
                "vulnerabilities",
                hosts.stream()
                        .flatMap(host -> host.vulnerabilities().stream())
                        .distinct()
                        .count());
        counts.put("vertices", graph == null ? 0L : graph.vertices().size());
        counts.put("arcs", graph == null ? 0L : graph.arcs().size());
        counts.put("rules", (long) rules.size());
        counts.put("techniques", (long) tactics.size());
        return counts;
    }

    /** The ranges of each network, the entry included. */
    public SortedMap<String, List<String>> networks() {
        return networks.ranges();
    }

    @Override
    public Optional<ImportedGraph> importedGraph() {
        return Optional.ofNullable(graph);
    }

    @Override
    public Optional<RuleInfo> rule(@Nullable String signatureId, String text) {
        return rules.find(signatureId, text);
    }

    @Override
    public List<String> tacticsOf(String technique) {
        return tactics.of(technique);
    }
}
