package org.sal.modules.incidents;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.api.Severity;
import org.sal.modules.common.Alert;

/** What is usual in these alerts: how often each signature occurs on each host and anywhere, and each source. */
final class History {
    /** With less data than this, nothing has had the chance to show that it is routine. */
    private static final int LEAST_CHRONIC_HOURS = 6;

    private static final int LEAST_HOURS_COMPARED = 24;

    private final List<Alert> alerts;
    private final Hours all = new Hours();
    private final Map<String, Hours> ofSource = new HashMap<>();
    private final List<Sighting> sightingOfAlert = new ArrayList<>();
    private final List<Sighting> sightings = new ArrayList<>();

    /** The alerts must be in time order. */
    History(List<Alert> alerts, Hosts hosts) {
        this.alerts = alerts;
        Map<String, Hours> ofSignature = new HashMap<>();
        Map<String, Map<String, Sighting>> byHost = new HashMap<>();
        for (Alert alert : alerts) {
            String host = hosts.subjectOf(alert);
            Sighting sighting = byHost.computeIfAbsent(host, unseen -> new HashMap<>())
                    .computeIfAbsent(alert.signature(), signature -> {
                        Sighting first = new Sighting(
                                host, signature, ofSignature.computeIfAbsent(signature, unseen -> new Hours()));
                        sightings.add(first);
                        return first;
                    });
            sighting.alerts.add(alert);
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

    List<Sighting> noise() {
        return sightings.stream().filter(sighting -> isChronic(sighting.hours)).toList();
    }

    /** Every alert that is not noise, in time order. */
    List<Clue> clues() {
        List<Clue> clues = new ArrayList<>();
        Map<Long, Double> rarities = new HashMap<>();
        for (int i = 0; i < alerts.size(); i++) {
            Sighting sighting = sightingOfAlert.get(i);
            if (!isChronic(sighting.hours)) {
                double rarity = rarities.computeIfAbsent(sighting.hours.count(), this::rarity)
                        * rarities.computeIfAbsent(sighting.hoursAnywhere.count(), this::rarity);
                clues.add(new Clue(
                        alerts.get(i),
                        sighting,
                        Math.round(Clue.POINT * rarity * weight(alerts.get(i).severity()))));
            }
        }
        return clues;
    }

    /** 1 for what is seen in one hour, falling with the logarithm to 0 for what is seen in all. */
    private double rarity(long hours) {
        return 1
                - StrictMath.log((double) hours) / StrictMath.log((double) Math.max(all.count(), LEAST_HOURS_COMPARED));
    }

    private static double weight(@Nullable Severity severity) {
        return severity == null
                ? 1
                : switch (severity) {
                    case INFO -> 0.5;
                    case LOW -> 1;
                    case MEDIUM -> 1.5;
                    case HIGH -> 2.5;
                    case CRITICAL -> 4;
                };
    }
}
