package org.sal.modules.incidents;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Severity;
import org.sal.api.environment.Environment;
import org.sal.api.environment.Host;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Alerts;
import org.sal.modules.common.Vulnerabilities;

/** Parts the alerts into noise and clues, and gives each clue its points. Both are known by their places among the alerts. */
final class Weighing {
    private static final double IF_VULNERABLE = 3;
    private static final double IF_NOT_VULNERABLE = 0.25;

    private static final int NOISE = -1;

    private final Alerts alerts;
    private final History history;
    private final Environment environment;
    private final int[] pointsOfAlert;

    /** The alerts are those of the history. */
    Weighing(Alerts alerts, History history, Environment environment) {
        this.alerts = alerts;
        this.history = history;
        this.environment = environment;
        pointsOfAlert = new int[alerts.size()];
        Arrays.setAll(pointsOfAlert, alert -> weigh(alerts.get(alert), sighting(alert)));
    }

    private int weigh(Alert alert, Sighting sighting) {
        Vulnerabilities.Exposure exposure = Vulnerabilities.exposure(alert, environment);
        // An attack that can work is never routine, however often it comes.
        if (history.isChronic(sighting.hours) && exposure != Vulnerabilities.Exposure.VULNERABLE) {
            return NOISE;
        }
        double points = history.rarity(sighting.hours)
                * history.rarity(sighting.hoursAnywhere)
                * weight(alert.severity())
                * weight(worth(sighting));
        points = switch (exposure) {
            case VULNERABLE -> Math.max(1, points * IF_VULNERABLE);
            case NOT_VULNERABLE -> points * IF_NOT_VULNERABLE;
            case UNKNOWN -> points;
        };
        return (int) Math.round(Clue.POINT * points);
    }

    private Host.Worth worth(Sighting sighting) {
        return environment.host(sighting.host).map(Host::worth).orElse(Host.Worth.MEDIUM);
    }

    Alerts alerts() {
        return alerts;
    }

    Sighting sighting(int alert) {
        return history.sightingOf(alert);
    }

    /** In time order. */
    IntStream noise() {
        return IntStream.range(0, pointsOfAlert.length).filter(alert -> pointsOfAlert[alert] == NOISE);
    }

    /** In time order. */
    IntStream clues() {
        return IntStream.range(0, pointsOfAlert.length).filter(alert -> pointsOfAlert[alert] != NOISE);
    }

    List<Clue> clues(int[] places) {
        List<Clue> clues = new ArrayList<>(places.length);
        for (int place : places) {
            Alert alert = alerts.get(place);
            Sighting sighting = sighting(place);
            clues.add(new Clue(
                    alert,
                    sighting,
                    pointsOfAlert[place],
                    Vulnerabilities.exposure(alert, environment),
                    worth(sighting)));
        }
        return clues;
    }

    /** The sum over the clues' signatures of each one's best; repeating a signature adds nothing. */
    long pointsOf(int[] clues) {
        if (clues.length == 1) {
            return pointsOfAlert[clues[0]];
        }
        Map<String, Integer> best = new HashMap<>();
        for (int clue : clues) {
            best.merge(sighting(clue).signature, pointsOfAlert[clue], Math::max);
        }
        long sum = 0;
        for (int points : best.values()) {
            sum += points;
        }
        return sum;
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
