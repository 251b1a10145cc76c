package org.sal.formats.environment;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.sal.api.environment.Host;
import org.sal.formats.product.Mapper;

/**
 * Joins the records that share an address or a name into hosts, whatever their order. Two described hosts stay two,
 * even if a scan gives them one name.
 */
final class HostMerger {
    private final List<HostFacts> records;
    private final int[] parent;
    private final Map<String, Integer> owners = new HashMap<>();

    /** Described records come first, and a group's root is its first record, so a root tells if it is described. */
    HostMerger(List<HostFacts> unordered) {
        records = unordered.stream()
                .filter(host -> !host.names.isEmpty() || !host.addresses.isEmpty())
                .sorted(Comparator.comparing((HostFacts host) -> host.describedAt == null)
                        .thenComparing(host -> host.addresses + " " + host.names))
                .toList();
        parent = IntStream.range(0, records.size()).toArray();
        int described =
                (int) records.stream().filter(host -> host.describedAt != null).count();
        for (int at = 0; at < described; at++) {
            parent[at] = owners.computeIfAbsent(key(records.get(at).names.first()), constant(at));
            claimDescribedAddresses(at);
        }
        joinScanned(described, host -> host.addresses);
        joinScanned(described, host -> host.names);
    }

    static String key(String addressOrName) {
        return Mapper.shortest(addressOrName).toLowerCase(Locale.ROOT);
    }

    private static Function<String, Integer> constant(int record) {
        return unused -> record;
    }

    private void claimDescribedAddresses(int record) {
        for (String address : records.get(record).addresses) {
            int owner = owners.computeIfAbsent(key(address), constant(record));
            if (root(owner) != root(record)) {
                HostFacts other = records.get(owner);
                throw requireNonNull(records.get(record).describedAt)
                        .mistake(address + " also belongs to " + other.names.first() + " at " + other.describedAt
                                + "; give it to one host.");
            }
        }
    }

    private void joinScanned(int described, Function<HostFacts, Set<String>> identifiers) {
        for (int at = described; at < records.size(); at++) {
            for (String identifier : identifiers.apply(records.get(at))) {
                int one = root(owners.computeIfAbsent(key(identifier), constant(at)));
                int other = root(at);
                if (Math.max(one, other) >= described) {
                    parent[Math.max(one, other)] = Math.min(one, other);
                }
            }
        }
    }

    private int root(int record) {
        int at = record;
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }

    /** Each host under the {@link #key} of all its addresses and names. */
    Map<String, Host> hosts(Networks networks) {
        Map<Integer, List<HostFacts>> groups = new HashMap<>();
        for (int at = 0; at < records.size(); at++) {
            groups.computeIfAbsent(root(at), unused -> new ArrayList<>()).add(records.get(at));
        }
        Map<Integer, Host> merged = new HashMap<>();
        groups.forEach((root, group) -> merged.put(root, merge(root, group, networks)));
        Map<String, Host> hosts = new HashMap<>();
        owners.forEach((key, owner) -> hosts.put(key, requireNonNull(merged.get(root(owner)))));
        return hosts;
    }

    private Host merge(int root, List<HostFacts> group, Networks networks) {
        Predicate<String> ours = identifier -> root(requireNonNull(owners.get(key(identifier)))) == root;
        List<String> addresses = group.stream()
                .flatMap(host -> host.addresses.stream())
                .filter(ours)
                .distinct()
                .toList();
        HostFacts all = new HostFacts();
        for (HostFacts host : group) {
            all.vulnerabilities.addAll(host.vulnerabilities);
            host.services.forEach(all::addService);
        }
        return new Host(
                group.stream()
                        .flatMap(host -> host.names.stream())
                        .filter(ours)
                        .findFirst()
                        .orElseGet(() -> addresses.get(0)),
                addresses,
                addresses.isEmpty()
                        ? List.of(networks.entry())
                        : addresses.stream().map(networks::of).distinct().toList(),
                all.vulnerabilities.stream().sorted().toList(),
                group.get(0).describedAt != null,
                group.stream()
                        .map(host -> host.worth)
                        .filter(Objects::nonNull)
                        .max(Comparator.naturalOrder())
                        .orElse(Host.Worth.MEDIUM),
                all.services.entrySet().stream()
                        .map(service -> (service.getKey() + " " + service.getValue()).strip())
                        .sorted(Comparator.comparingInt((String service) -> service.indexOf('/'))
                                .thenComparing(Comparator.naturalOrder()))
                        .toList());
    }
}
