package org.sal.modules.incidents;

import java.util.List;
import org.sal.api.Words;

/** From points to a score between 0 and 100, on a scale that is the same for all data. */
final class Score {
    static final double WORTH_A_LOOK = 50;

    /** Moving on from a host that was attacked is the clearest sign that the attack worked. */
    static final long STEPPING_STONE_POINTS = 3 * Clue.POINT;

    private static final long POINTS_WORTH_A_LOOK = 6 * Clue.POINT;

    private Score() {}

    static double of(long points) {
        return Math.round(1000.0 * points / (points + POINTS_WORTH_A_LOOK)) / 10.0;
    }

    /** What an incident's links and leads add to the points of its signatures. */
    static long bonus(Incident incident, List<Lead> leads) {
        long points = incident.movesOn() ? STEPPING_STONE_POINTS : 0;
        for (Lead lead : leads) {
            points += lead.kind.points;
        }
        return points;
    }

    /** Such as {@code 2.5 points}. */
    static String inWords(long points) {
        long tenths = (points + Clue.POINT / 20) / (Clue.POINT / 10);
        return tenths % 10 == 0 ? Words.count(tenths / 10, "point") : tenths / 10 + "." + tenths % 10 + " points";
    }
}
