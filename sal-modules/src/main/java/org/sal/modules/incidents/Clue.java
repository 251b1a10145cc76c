package org.sal.modules.incidents;

import org.sal.api.environment.Host;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Vulnerabilities;

/**
 * An alert that is not noise, with how much it says.
 *
 * @param points in thousandths, where 1,000 is a signature of low severity that is seen in only one hour
 */
record Clue(Alert alert, Sighting sighting, long points, Vulnerabilities.Exposure exposure, Host.Worth worth) {
    static final long POINT = 1000;

    String host() {
        return sighting.host;
    }

    String signature() {
        return sighting.signature;
    }
}
