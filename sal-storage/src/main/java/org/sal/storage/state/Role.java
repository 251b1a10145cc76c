package org.sal.storage.state;

import java.util.Locale;

/** What a user or a token may do. */
public enum Role {
    /** Only send events. For tokens. */
    INGEST,
    VIEWER,
    ANALYST,
    ADMINISTRATOR;

    public boolean includes(Role other) {
        return this == other || this == ADMINISTRATOR || (this == ANALYST && other != ADMINISTRATOR);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
