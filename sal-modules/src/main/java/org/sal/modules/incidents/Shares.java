package org.sal.modules.incidents;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sal.api.Times;

/**
 * What each of some clues' signatures counts for beside the others.
 *
 * <p>Signatures that fire on a host within seconds mostly describe one thing, so the nth best of them counts an nth. Everyday
 * ones count a point together, or enough of them would look like an attack.
 */
final class Shares {
    private static final long MOMENT = 15 * Times.SECOND;
    private static final long MOST_EVERYDAY_POINTS = Clue.POINT;

    private final Weighing weighing;
    private final int[] best;
    private final long[] points;

    Shares(Weighing weighing, int[] clues) {
        this.weighing = weighing;
        best = weighing.bestOf(clues);
        points = new long[best.length];
        Arrays.setAll(points, i -> weighing.points(best[i]));
        if (best.length > 1 && weighing.uses(Signal.MOMENTS)) {
            for (List<Integer> moment : moments()) {
                moment.sort(Comparator.comparingLong(i -> -points[i]));
                for (int rank = 1; rank < moment.size(); rank++) {
                    points[moment.get(rank)] /= rank + 1;
                }
            }
        }
    }

    private List<List<Integer>> moments() {
        List<List<Integer>> moments = new ArrayList<>();
        Map<String, List<Integer>> open = new HashMap<>();
        for (int i = 0; i < best.length; i++) {
            if (!weighing.isEveryday(best[i])) {
                String host = weighing.sighting(best[i]).host;
                List<Integer> moment = open.get(host);
                if (moment == null || timeOf(i) - timeOf(moment.get(0)) >= MOMENT) {
                    moment = new ArrayList<>();
                    moments.add(moment);
                    open.put(host, moment);
                }
                moment.add(i);
            }
        }
        return moments;
    }

    private long timeOf(int signature) {
        return weighing.alerts().aggregate(best[signature]).first();
    }

    /** Each signature's best clue, in time order. */
    int[] best() {
        return best;
    }

    long unusual() {
        return sum(false);
    }

    long all() {
        return sum(false) + Math.min(sum(true), MOST_EVERYDAY_POINTS);
    }

    private long sum(boolean everyday) {
        long sum = 0;
        for (int i = 0; i < best.length; i++) {
            sum += weighing.isEveryday(best[i]) == everyday ? points[i] : 0;
        }
        return sum;
    }

    Map<String, Long> bySignature() {
        Map<String, Long> shares = new HashMap<>();
        for (int i = 0; i < best.length; i++) {
            shares.put(weighing.sighting(best[i]).signature.text, points[i]);
        }
        return shares;
    }
}
