package org.sal.engine.generate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.sal.api.SalException;
import org.sal.api.environment.Environment;
import org.sal.api.environment.Host;

/** The networks as an attacker meets them: two are connected if a host is in both. */
final class Terrain {
    /** A host with its address in one network. */
    record Seat(Host host, String network, String address) {}

    private final Environment environment;
    private final Map<String, List<Seat>> seats = new TreeMap<>();
    private final Map<String, Integer> depths = new HashMap<>();

    Terrain(Environment environment) {
        this.environment = environment;
        for (Host host : environment.hosts()) {
            seatsOf(host)
                    .forEach(seat -> seats.computeIfAbsent(seat.network(), unused -> new ArrayList<>())
                            .add(seat));
        }
        if (seats.isEmpty()) {
            throw new SalException("--env names no host with an address; describe some, as samples/network.yaml does.");
        }
        depths.put(environment.entry(), 0);
        for (Deque<String> next = new ArrayDeque<>(List.of(environment.entry())); !next.isEmpty(); ) {
            String network = next.remove();
            in(network).stream()
                    .flatMap(seat -> seat.host().networks().stream())
                    .forEach(other -> {
                        if (depths.putIfAbsent(other, depth(network) + 1) == null) {
                            next.add(other);
                        }
                    });
        }
    }

    List<Seat> in(String network) {
        return seats.getOrDefault(network, List.of());
    }

    List<Seat> border() {
        return in(environment.entry());
    }

    List<Seat> inside() {
        return seats.values().stream()
                .flatMap(List::stream)
                .filter(seat -> !seat.network().equals(environment.entry()))
                .toList();
    }

    /** The host's seats in networks that lie further from the entry than this seat does. */
    List<Seat> beyond(Seat seat) {
        return seatsOf(seat.host()).stream()
                .filter(other -> depth(other.network()) > depth(seat.network()))
                .toList();
    }

    /** The vulnerable hosts of a network that an attacker can take there without turning back towards the entry. */
    List<Seat> targetsIn(String network) {
        return in(network).stream()
                .filter(seat -> !seat.host().vulnerabilities().isEmpty()
                        && seat.host().networks().stream().allMatch(other -> depth(other) >= depth(network)))
                .toList();
    }

    /** Different addresses outside, from the blocks that RFC 2544 and RFC 1112 keep off the internet. */
    List<String> outsiders(int count, Dice dice) {
        Set<String> found = new LinkedHashSet<>();
        for (long tries = 0; found.size() < count; tries++) {
            if (tries > 100L * count + 1000) {
                throw new SalException(
                        "the networks leave no addresses outside; keep 198.18.0.0/15 or 240.0.0.0/4 out of all but the entry.");
            }
            String start = tries < 10L * count
                    ? "198." + dice.between(18, 19)
                    : dice.between(240, 254) + "." + dice.between(0, 255);
            String address = start + "." + dice.between(0, 255) + "." + dice.between(1, 254);
            if (environment.networkOf(address).equals(environment.entry())
                    && environment.host(address).isEmpty()) {
                found.add(address);
            }
        }
        return List.copyOf(found);
    }

    private int depth(String network) {
        return depths.getOrDefault(network, Integer.MAX_VALUE);
    }

    private List<Seat> seatsOf(Host host) {
        Map<String, Seat> first = new LinkedHashMap<>();
        host.addresses()
                .forEach(address -> first.computeIfAbsent(
                        environment.networkOf(address), network -> new Seat(host, network, address)));
        return List.copyOf(first.values());
    }
}
