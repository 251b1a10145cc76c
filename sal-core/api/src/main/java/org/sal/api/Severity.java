package org.sal.api;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The values of the {@code severity} field, lowest first. */
public enum Severity {
    INFO,
    LOW,
    MEDIUM,
    HIGH,
    CRITICAL;

    private static final Severity[] ALL = values();
    private final String text = name().toLowerCase(Locale.ROOT);

    public String text() {
        return text;
    }

    /** The severity of that name in any case, if there is one. */
    public static @Nullable Severity named(@Nullable String text) {
        // Readers write them in lower case, and that is far quicker to compare.
        for (Severity severity : ALL) {
            if (severity.text.equals(text)) {
                return severity;
            }
        }
        for (Severity severity : ALL) {
            if (severity.text.equalsIgnoreCase(text)) {
                return severity;
            }
        }
        return null;
    }
}
