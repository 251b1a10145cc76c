package org.sal.modules.incidents;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.sal.api.UsageException;
import org.sal.api.Words;

/** A part of the method that can be left out, to measure what it adds. */
enum Signal {
    PEERS,
    LEARNING,
    CHANGES,
    RIVALS,
    USERS,
    MOMENTS,
    STAGES,
    SENSORS,
    CONTEXT;

    /** All but those named, with commas between them. */
    static Set<Signal> allBut(String names) {
        Set<Signal> signals = EnumSet.allOf(Signal.class);
        List<String> known = signals.stream()
                .map(signal -> signal.name().toLowerCase(Locale.ROOT))
                .toList();
        for (String name : names.equals("none") ? new String[0] : names.split("\\s*,\\s*", -1)) {
            if (!known.contains(name)) {
                throw new UsageException("incidents.without names '" + name + "'; the signals are "
                        + Words.list(known, known.size()) + ".");
            }
            signals.remove(valueOf(name.toUpperCase(Locale.ROOT)));
        }
        return signals;
    }
}
