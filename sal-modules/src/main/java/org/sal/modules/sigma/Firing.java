package org.sal.modules.sigma;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sal.modules.sigma.rules.Correlation;

/** A stretch of one group's occurrences in which a correlation holds. Firings are compared by identity. */
final class Firing {
    private final Correlation correlation;
    private final List<Occurrence> group;
    private final int from;

    /** Where in the group each of the windows ends in which it held. */
    private final List<Integer> ends = new ArrayList<>(1);

    private BigDecimal measured;

    /** The group is in time order. */
    Firing(Correlation correlation, List<Occurrence> group, int from, int to, BigDecimal measured) {
        this.correlation = correlation;
        this.group = group;
        this.from = from;
        this.measured = measured;
        ends.add(to);
    }

    int end() {
        return ends.get(ends.size() - 1);
    }

    /** Takes in a later window that shares occurrences with it. */
    void extend(int to, BigDecimal then) {
        ends.add(to);
        measured = measured.max(then);
    }

    /** The most in any of its windows. */
    BigDecimal measured() {
        return measured;
    }

    List<Occurrence> members() {
        return group.subList(from, end());
    }

    /** What another correlation sees of it: the last events of each window. */
    void addOccurrences(int rule, List<Occurrence> to) {
        for (int end : ends) {
            for (int i = end - 1;
                    i >= from && group.get(i).time() == group.get(end - 1).time();
                    i--) {
                Occurrence last = group.get(i);
                to.add(new Occurrence(
                        rule,
                        last.event(),
                        name -> last.fields().apply(correlation.fieldIn(last.rule(), name)),
                        this,
                        end - from));
            }
        }
    }

    /** Every event behind it, through chained rules too. */
    Set<Occurrence.Event> events() {
        Set<Occurrence.Event> events = new LinkedHashSet<>();
        for (Map<Firing, Integer> level = Map.of(this, end() - from); !level.isEmpty(); ) {
            Map<Firing, Integer> below = new LinkedHashMap<>();
            level.forEach((firing, count) -> firing.members().subList(0, count).forEach(member -> {
                events.add(member.event());
                if (member.firing() != null) {
                    below.merge(member.firing(), member.members(), Math::max);
                }
            }));
            level = below;
        }
        return events;
    }
}
