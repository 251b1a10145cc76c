package org.sal.modules.incidents;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sal.modules.prerequisites.AlertType;

/** One signature over all of the data. */
final class Signature {
    final String text;
    final @Nullable AlertType type;
    final boolean aboutSource;
    final Hours hours = new Hours();

    /** Who first raised it on each host. One scanner of many hosts is one actor; an update that they all run is many. */
    final Set<String> actors = new HashSet<>();

    int hosts;

    Signature(String text, @Nullable AlertType type) {
        this.text = text;
        this.type = type;
        aboutSource = type != null && type.isAboutSource();
    }

    AlertType.Stage stage() {
        return type == null ? AlertType.Stage.NONE : type.stage();
    }

    /** Whether its sensor alerts on whatever it has not seen before. */
    boolean isAnomaly() {
        return type != null && type.name().equals(AlertType.ANOMALY);
    }
}
