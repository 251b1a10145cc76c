package org.sal.modules.incidents;

import org.jspecify.annotations.Nullable;
import org.sal.api.environment.Host;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Vulnerabilities;

/**
 * An alert of an incident, with how much it says.
 *
 * @param actor its source, unless it goes out from its host or has none; then that host
 * @param points in thousandths, where 1,000 is a signature of low severity that is seen in only one hour
 */
record Clue(
        Alert alert,
        Sighting sighting,
        String actor,
        long points,
        Vulnerabilities.Exposure exposure,
        Host.Worth worth,
        Lessons.@Nullable Lesson lesson,
        boolean flood) {
    static final long POINT = 1000;

    String host() {
        return sighting.host;
    }

    String signature() {
        return sighting.signature.text;
    }
}
