package org.sal.modules.statistics;

import org.jspecify.annotations.Nullable;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Phrases;

/** Whose history a test looks at. */
enum Scope {
    SIGNATURE,
    HOST,
    SIGNATURE_ON_HOST;

    /** An alert's target, else its source. */
    static @Nullable String hostOf(Alert alert) {
        String target = alert.target();
        return target != null ? target : alert.source();
    }

    /** What the series of this alert consists of. */
    String subject(Alert alert) {
        return (this == HOST ? "alerts" : Phrases.shown(alert.signature()))
                + (this == SIGNATURE ? "" : " on " + Phrases.shown(String.valueOf(hostOf(alert))));
    }
}
