package org.sal.tests;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sal.api.environment.Environment;
import org.sal.engine.ingest.EnvironmentFiles;
import org.sal.engine.ingest.Inputs;

/** A small network with alerts on it, and the attack graph's definition written plainly. Each host has one CVE. */
final class RandomNetwork {
    static final String OUTSIDER = "10.0.9.9";
    static final String HEADER = "creation_time,classification_text,severity,source_address,target_address\n";

    private static final int NETWORKS = 5;
    private static final List<String> VALUES = List.of("low", "medium", "high", "critical");

    /** The source is a host's number, or -1 for the outsider. */
    record Hit(int minute, int source, int target, int cve, boolean severe) {}

    final int hosts;
    final List<Hit> hits = new ArrayList<>();
    final int[] worth;

    private final List<List<Integer>> networksOf = new ArrayList<>();
    private final boolean[][] reaches;
    private final int[] depth = new int[NETWORKS];

    RandomNetwork(Random random) {
        hosts = random.nextInt(4, 11);
        worth = random.ints(hosts, 0, VALUES.size()).map(rank -> 1 << rank).toArray();
        for (int host = 0; host < hosts; host++) {
            networksOf.add(
                    host == 0
                            ? List.of(0, 1)
                            : random.ints(random.nextInt(1, 3), 0, NETWORKS)
                                    .distinct()
                                    .boxed()
                                    .toList());
        }
        Arrays.fill(depth, 1, NETWORKS, 99);
        for (int round = 0; round < NETWORKS; round++) {
            IntStream.range(0, hosts)
                    .forEach(host -> networksOf
                            .get(host)
                            .forEach(network -> depth[network] = Math.min(depth[network], depthOf(host) + 1)));
        }
        reaches = new boolean[hosts][hosts];
        for (int round = 0; round < hosts; round++) {
            for (int a = 0; a < hosts; a++) {
                for (int b = 0; b < hosts; b++) {
                    for (int c = 0; c < hosts; c++) {
                        reaches[a][c] |= isEdge(a, c) || (reaches[a][b] && isEdge(b, c));
                    }
                }
            }
        }
        // Minutes apart, so that each alert is an aggregate of its own. The outsider's come first.
        for (int i = 0; i < 30; i++) {
            int target = random.nextInt(hosts);
            hits.add(new Hit(
                    2 * i,
                    i < 5 ? -1 : random.nextInt(hosts),
                    target,
                    random.nextInt(3) > 0 ? target : random.nextInt(-hosts, hosts),
                    random.nextBoolean()));
        }
    }

    private int depthOf(int host) {
        return networksOf.get(host).stream()
                .mapToInt(network -> depth[network])
                .min()
                .orElseThrow();
    }

    boolean isReachable(int host) {
        return depthOf(host) < 99;
    }

    /** An edge leads through a shared network, into a host that is first met there. */
    boolean isEdge(int from, int to) {
        return isReachable(to)
                && networksOf.get(from).stream()
                        .anyMatch(network -> networksOf.get(to).contains(network) && depth[network] == depthOf(to));
    }

    boolean facesOutside(int host) {
        return depthOf(host) == 0;
    }

    boolean reaches(int from, int to) {
        return reaches[from][to];
    }

    String address(int host) {
        return host < 0 ? OUTSIDER : "10." + networksOf.get(host).get(0) + ".0." + (host + 1);
    }

    Lab lab() {
        StringBuilder yaml = new StringBuilder("entry: n0\nnetworks:\n");
        IntStream.range(0, NETWORKS).forEach(network -> yaml.append("  n" + network + ": 10." + network + ".0.0/16\n"));
        yaml.append("hosts:\n");
        for (int host = 0; host < hosts; host++) {
            int last = host + 1;
            yaml.append("  h" + host + ": {addresses: "
                    + networksOf.get(host).stream()
                            .map(network -> "10." + network + ".0." + last)
                            .toList() + ", vulnerabilities: [CVE-2020-" + (1000 + host) + "], value: "
                    + VALUES.get(Integer.numberOfTrailingZeros(worth[host])) + "}\n");
        }
        Lab lab = new Lab(HEADER
                + hits.stream()
                        .map(hit -> (1_773_000_000 + 60 * hit.minute) + ","
                                + (hit.cve < 0 ? "Something" : "Exploit of CVE-2020-" + (1000 + hit.cve)) + ","
                                + (hit.severe ? "high" : "low") + "," + address(hit.source) + "," + address(hit.target)
                                + "\n")
                        .collect(Collectors.joining()));
        lab.environment = environment(yaml.toString());
        return lab;
    }

    static Environment environment(String text) {
        try {
            Path file = Files.writeString(Files.createTempFile("sal-test-", ".yaml"), text);
            Environment environment = EnvironmentFiles.environment(Inputs.of(List.of(file.toString())), warning -> {});
            Files.delete(file);
            return environment;
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }
}
