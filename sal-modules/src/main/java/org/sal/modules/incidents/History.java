package org.sal.modules.incidents;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sal.modules.common.Alert;

/** What is usual in these alerts: how often each signature occurs on each host and anywhere, and each source. */
final class History {
    /** With less data than this, nothing has had the chance to show that it is routine. */
    private static final int LEAST_CHRONIC_HOURS = 6;

    private static final int LEAST_HOURS_COMPARED = 24;

    private final Hours all = new Hours();
    private final Map<String, Hours> ofSource = new HashMap<>();
    private final List<Sighting> sightingOfAlert;
    private final Map<Long, Double> rarities = new HashMap<>();

    /** The alerts must be in time order. */
    History(List<Alert> alerts, Hosts hosts) {

        sightingOfAlert = new ArrayList<>(alerts.size());
        Map<String, Hours> ofSignature = new HashMap<>();
        Map<String, Map<String, Sighting>> byHost = new HashMap<>();
        for (Alert alert : alerts) {
            String host = hosts.subjectOf(alert);
            Sighting sighting = byHost.computeIfAbsent(host, unseen -> new HashMap<>())
                    .computeIfAbsent(
                            alert.signature(),
                            signature -> new Sighting(
                                    host, signature, ofSignature.computeIfAbsent(signature, unseen -> new Hours())));
            sighting.hours.add(alert);
            sighting.hoursAnywhere.add(alert);
            all.add(alert);
            sightingOfAlert.add(sighting);
            if (alert.source() != null) {
                ofSource.computeIfAbsent(hosts.resolve(alert.source()), unseen -> new Hours())
                        .add(alert);
            }
        }
    }

    /** How many clock hours have any alert. */
    long hours() {
        return all.count();
    }

    boolean isChronic(Hours hours) {
        return hours.count() >= LEAST_CHRONIC_HOURS && hours.count() * 4 > all.count();
    }

    /** A resolver, a proxy or a scanner that is always there says nothing about two alerts that share it. */
    boolean isHub(String source) {
        return isChronic(ofSource.getOrDefault(source, new Hours()));
    }

    /** By the alert's place in the list. */
    Sighting sightingOf(int alert) {
        return sightingOfAlert.get(alert);
    }

    /** 1 for what is seen in one hour, falling with the logarithm to 0 for what is seen in all. */
    double rarity(Hours hours) {
        return rarities.computeIfAbsent(
                hours.count(),
                count -> 1
                        - StrictMath.log((double) count)
                                / StrictMath.log((double) Math.max(all.count(), LEAST_HOURS_COMPARED)));
    }
}
