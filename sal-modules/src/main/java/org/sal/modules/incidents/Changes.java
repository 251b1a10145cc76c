package org.sal.modules.incidents;

import java.util.Iterator;
import java.util.Set;
import org.sal.api.Aggregate;
import org.sal.api.Times;

/** Finds where a routine signature departs from its routine. */
record Changes(History history) {
    /** Through a day and a night, which people's doings are not. */
    private static final int LEAST_STEADY_HOURS = 24;

    private static final int STEADY_PERCENT = 95;
    private static final int LEAST_FLOOD_A_MINUTE = 100;
    private static final int FLOOD_IN_USUAL_HOURS = 20;

    /** Whether it comes round the clock, as from a program, but begins late or ends early. */
    boolean isRun(Sighting sighting) {
        Hours hours = sighting.hours;
        return hours.count() >= LEAST_STEADY_HOURS
                && hours.count() * 100 >= (hours.latest() - hours.earliest() + 1) * STEADY_PERCENT
                && (begins(sighting) || ends(sighting));
    }

    boolean begins(Sighting sighting) {
        return isLong(history.hoursWithAlerts().headSet(sighting.hours.earliest(), false));
    }

    boolean ends(Sighting sighting) {
        return isLong(history.hoursWithAlerts().tailSet(sighting.hours.latest(), false));
    }

    private static boolean isLong(Set<Long> hours) {
        Iterator<Long> each = hours.iterator();
        int count = 0;
        for (; count < Hours.LEAST_CHRONIC && each.hasNext(); each.next()) {
            count++;
        }
        return count == Hours.LEAST_CHRONIC;
    }

    /** Whether one fast burst has more alerts than the signature raises on its host in many hours otherwise. */
    static boolean isFlood(Aggregate burst, Sighting sighting) {
        return burst.count() >= LEAST_FLOOD_A_MINUTE * Math.max(1, (burst.last() - burst.first()) / Times.MINUTE)
                && burst.count() * sighting.hours.count() >= FLOOD_IN_USUAL_HOURS * (sighting.events - burst.count());
    }
}
