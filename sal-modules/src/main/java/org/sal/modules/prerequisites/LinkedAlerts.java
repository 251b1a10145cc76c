package org.sal.modules.prerequisites;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.sal.api.Aggregate;
import org.sal.modules.common.UnionFind;

/**
 * Alerts that are connected by preparations. The ends of each link are places among the alerts.
 *
 * @param predicates the fact of each link
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record LinkedAlerts(List<Aggregate> alerts, int[] earlier, int[] later, List<String> predicates) {
    /** The connected parts. Links keep their order, and alerts come as the links first name them. */
    static List<LinkedAlerts> partsOf(List<Preparation> links) {
        return numbered(links).parts();
    }

    private static LinkedAlerts numbered(List<Preparation> links) {
        AlertNumbers alerts = new AlertNumbers(links.size());
        int[] earlier = new int[links.size()];
        int[] later = new int[links.size()];
        for (int link = 0; link < earlier.length; link++) {
            earlier[link] = alerts.numberOf(links.get(link).earlier());
            later[link] = alerts.numberOf(links.get(link).later());
        }
        return new LinkedAlerts(
                alerts.inOrder(),
                earlier,
                later,
                links.stream().map(Preparation::predicate).toList());
    }

    private List<LinkedAlerts> parts() {
        // Links are elements too, after the alerts, so each set lists its alerts and then its links.
        UnionFind connected = new UnionFind(alerts.size() + earlier.length);
        for (int link = 0; link < earlier.length; link++) {
            connected.union(earlier[link], later[link]);
            connected.union(earlier[link], alerts.size() + link);
        }
        int[] placeInPart = new int[alerts.size()];
        return Stream.of(connected.sets()).map(set -> part(set, placeInPart)).toList();
    }

    private LinkedAlerts part(int[] set, int[] placeInPart) {
        List<Aggregate> members = new ArrayList<>();
        for (int place = 0; set[place] < alerts.size(); place++) {
            placeInPart[set[place]] = place;
            members.add(alerts.get(set[place]));
        }
        int[] from = new int[set.length - members.size()];
        int[] to = new int[from.length];
        List<String> facts = new ArrayList<>(from.length);
        for (int i = 0; i < from.length; i++) {
            int link = set[members.size() + i] - alerts.size();
            from[i] = placeInPart[earlier[link]];
            to[i] = placeInPart[later[link]];
            facts.add(predicates.get(link));
        }
        return new LinkedAlerts(members, from, to, facts);
    }
}
