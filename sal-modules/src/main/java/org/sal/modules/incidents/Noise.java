package org.sal.modules.incidents;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.sal.api.Finding;
import org.sal.api.Words;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Phrases;

/** What was set aside as each host's routine. It is counted, and can be listed like incidents. */
record Noise(History history, Hosts hosts) {
    private static final int MOST_NAMED = 3;

    List<Finding> findings() {
        return history.noise().stream()
                .map(sighting -> Finding.of(
                        hosts.name(sighting.host) + ": " + Phrases.shown(sighting.signature),
                        (double) Alert.count(sighting.alerts),
                        Alert.aggregates(sighting.alerts),
                        List.of("Routine on this host: it occurs in " + Words.number(sighting.hours.count()) + " of "
                                + Words.count(history.hours(), "hour") + ".")))
                .toList();
    }

    String summary(long alerts) {
        Map<String, Long> bySignature = new TreeMap<>();
        history.noise()
                .forEach(sighting -> bySignature.merge(sighting.signature, Alert.count(sighting.alerts), Long::sum));
        if (bySignature.isEmpty()) {
            return "Nothing is set aside as noise: no signature is routine on its host in these "
                    + Words.count(history.hours(), "hour") + ".";
        }
        long count = bySignature.values().stream().mapToLong(Long::longValue).sum();
        List<String> loudest = bySignature.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(entry -> "\"" + Words.shorten(entry.getKey(), 70) + "\" (" + Words.number(entry.getValue()) + ")")
                .toList();
        return "Set aside as noise: " + Words.number(count) + " of " + Words.count(alerts, "alert") + " ("
                + count * 100 / alerts + "%), which are routine on their hosts: " + Words.list(loudest, MOST_NAMED)
                + ". To list them, add --set incidents.show=noise.";
    }
}
