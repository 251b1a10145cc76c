package org.sal.modules.incidents;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.modules.common.UnionFind;

/** Makes incidents of the signatures that {@linkplain Changes#isRun run}. Each spans days, so it links to no episode. */
final class Runs {
    private Runs() {}

    /** Runs are one if they begin and end in the same hours, and share their signature or their host. */
    static List<Incident> of(Weighing weighing) {
        Map<Sighting, IntStream.Builder> alertsOf = new LinkedHashMap<>();
        weighing.runs()
                .forEach(alert -> alertsOf.computeIfAbsent(weighing.sighting(alert), unseen -> IntStream.builder())
                        .add(alert));
        List<Sighting> runs = List.copyOf(alertsOf.keySet());
        UnionFind joined = new UnionFind(runs.size());
        Map<List<Object>, Integer> first = new HashMap<>();
        for (int run = 0; run < runs.size(); run++) {
            Sighting sighting = runs.get(run);
            for (Object shared : List.of(sighting.signature, sighting.host)) {
                Integer earlier =
                        first.putIfAbsent(List.of(shared, sighting.hours.earliest(), sighting.hours.latest()), run);
                if (earlier != null) {
                    joined.union(earlier, run);
                }
            }
        }
        return Stream.of(joined.sets())
                .map(members -> new Incident(
                        Arrays.stream(members)
                                .flatMap(run -> requireNonNull(alertsOf.get(runs.get(run)))
                                        .build())
                                .sorted()
                                .toArray(),
                        Set.of(new Link(Link.Kind.RUN, ""))))
                .toList();
    }
}
