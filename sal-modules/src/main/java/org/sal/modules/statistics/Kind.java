package org.sal.modules.statistics;

import java.util.Locale;
import org.sal.api.Finding;
import org.sal.api.Value;

/** The families of tests. A finding names its own in the detail {@code kind}. */
enum Kind {
    BURST,
    FIRST_SIGHTING,
    BEACON,
    HEAVY_SOURCE,
    PREDICTOR;

    Finding.Detail detail() {
        return new Finding.Single(Value.of(name().toLowerCase(Locale.ROOT).replace('_', '-')));
    }
}
