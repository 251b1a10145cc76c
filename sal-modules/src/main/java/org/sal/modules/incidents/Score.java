package org.sal.modules.incidents;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.sal.api.Fields;
import org.sal.api.Words;
import org.sal.modules.prerequisites.AlertType;

/** An incident's points, part by part, and from them a score between 0 and 100 on a scale that is the same for all data. */
final class Score {
    static final double WORTH_A_LOOK = 50;

    /** Moving on from a host that was attacked is the clearest sign that the attack worked. */
    private static final long STEPPING_STONE_POINTS = 3 * Clue.POINT;

    private static final long POINTS_WORTH_A_LOOK = 6 * Clue.POINT;

    /** An alert with fewer points is too weak to mark a stage, or to bear another sensor out. */
    private static final long TELLING_POINTS = Clue.POINT / 2;

    /** Some points, and what they are for. */
    record Part(long points, String merit) {}

    private Score() {}

    static double of(long points) {
        return Math.round(1000.0 * points / (points + POINTS_WORTH_A_LOOK)) / 10.0;
    }

    static long sum(List<Part> parts) {
        long points = 0;
        for (Part part : parts) {
            points += part.points;
        }
        return points;
    }

    static List<Part> parts(Incident incident, List<Lead> leads, Weighing weighing) {
        Shares shares = new Shares(weighing, incident.clues());
        int[] best = shares.best();
        if (incident.has(Link.Kind.RUN)) {
            return List.of(
                    new Part(Arrays.stream(best).map(weighing::points).max().orElseThrow(), "the change"));
        }
        List<Part> parts = new ArrayList<>();
        parts.add(new Part(shares.all(), Words.count(best.length, "signature")));
        if (incident.has(Link.Kind.STEPPING_STONE)) {
            parts.add(new Part(STEPPING_STONE_POINTS, "moving on from a target"));
        }
        if (best.length > 1) {
            int[] telling = Arrays.stream(best)
                    .filter(clue -> weighing.points(clue) >= TELLING_POINTS)
                    .toArray();
            int stages = weighing.uses(Signal.STAGES) ? stagesInOrder(weighing, telling) : 0;
            if (stages > 1) {
                parts.add(new Part((stages - 1) * Clue.POINT, "advancing through " + stages + " stages"));
            }
            if (weighing.uses(Signal.SENSORS) && sensors(weighing, telling) > 1) {
                parts.add(new Part(Clue.POINT, "different sensors agreeing"));
            }
        }
        for (Lead lead : leads) {
            if (lead.kind.points > 0) {
                parts.add(new Part(lead.kind.points, lead.kind.merit));
            }
        }
        return parts;
    }

    /** The length of the longest sequence of ever later stages. */
    private static int stagesInOrder(Weighing weighing, int[] clues) {
        NavigableMap<AlertType.Stage, Integer> longest = new TreeMap<>();
        for (int clue : clues) {
            AlertType.Stage stage = weighing.sighting(clue).signature.stage();
            if (stage != AlertType.Stage.NONE) {
                longest.put(
                        stage,
                        1 + longest.headMap(stage, false).values().stream().reduce(0, Math::max));
            }
        }
        return longest.values().stream().reduce(0, Math::max);
    }

    private static long sensors(Weighing weighing, int[] clues) {
        return Arrays.stream(clues)
                .mapToObj(clue -> weighing.alerts().aggregate(clue).get(Fields.PROD_NAME))
                .filter(Objects::nonNull)
                .distinct()
                .count();
    }

    /** Such as {@code 2.5 points}. */
    static String inWords(long points) {
        long tenths = (points + Clue.POINT / 20) / (Clue.POINT / 10);
        return tenths % 10 == 0 ? Words.count(tenths / 10, "point") : tenths / 10 + "." + tenths % 10 + " points";
    }
}
