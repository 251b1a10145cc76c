package org.sal.api;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of the {@code severity} field, lowest first. */
public enum Severity {
    INFO,
    LOW,
    MEDIUM,
    HIGH,
    CRITICAL;

    private static final Map<@Nullable String, Severity> BY_TEXT = new HashMap<>();

    static {
        for (Severity severity : values()) {
            BY_TEXT.put(severity.text, severity);
        }
    }

    private final String text = name().toLowerCase(Locale.ROOT);

    public String text() {
        return text;
    }

    /** The severity of that name in any case, if there is one. */
    public static @Nullable Severity named(@Nullable String text) {
        // Readers write them in lower case, and that is far quicker to look up.
        Severity usual = BY_TEXT.get(text);
        if (usual != null) {
            return usual;
        }
        for (Severity severity : BY_TEXT.values()) {
            if (severity.text.equalsIgnoreCase(text)) {
                return severity;
            }
        }
        return null;
    }
}
