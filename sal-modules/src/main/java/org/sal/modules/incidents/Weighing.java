package org.sal.modules.incidents;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.api.Severity;
import org.sal.api.environment.Environment;
import org.sal.api.environment.Host;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Vulnerabilities;

/** Parts the alerts into noise and clues, and gives each clue its points. */
final class Weighing {
    private static final double IF_VULNERABLE = 3;
    private static final double IF_NOT_VULNERABLE = 0.25;

    private final History history;
    private final Environment environment;
    private final List<Clue> clues = new ArrayList<>();
    private final Map<Sighting, List<Alert>> noise = new LinkedHashMap<>();

    /** The alerts are those of the history. */
    Weighing(List<Alert> alerts, History history, Environment environment) {
        this.history = history;
        this.environment = environment;
        for (int i = 0; i < alerts.size(); i++) {
            weigh(alerts.get(i), history.sightingOf(i));
        }
    }

    private void weigh(Alert alert, Sighting sighting) {
        Vulnerabilities.Exposure exposure = Vulnerabilities.exposure(alert, environment);
        // An attack that can work is never routine, however often it comes.
        if (history.isChronic(sighting.hours) && exposure != Vulnerabilities.Exposure.VULNERABLE) {
            noise.computeIfAbsent(sighting, unseen -> new ArrayList<>()).add(alert);
            return;
        }
        Host.Worth worth = environment.host(sighting.host).map(Host::worth).orElse(Host.Worth.MEDIUM);
        double points = history.rarity(sighting.hours)
                * history.rarity(sighting.hoursAnywhere)
                * weight(alert.severity())
                * weight(worth);
        points = switch (exposure) {
            case VULNERABLE -> Math.max(1, points * IF_VULNERABLE);
            case NOT_VULNERABLE -> points * IF_NOT_VULNERABLE;
            case UNKNOWN -> points;
        };
        clues.add(new Clue(alert, sighting, Math.round(Clue.POINT * points), exposure, worth));
    }

    /** In time order. */
    List<Clue> clues() {
        return clues;
    }

    Map<Sighting, List<Alert>> noise() {
        return noise;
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

    private static double weight(Host.Worth worth) {
        return switch (worth) {
            case LOW -> 0.5;
            case MEDIUM -> 1;
            case HIGH -> 1.5;
            case CRITICAL -> 2;
        };
    }
}
