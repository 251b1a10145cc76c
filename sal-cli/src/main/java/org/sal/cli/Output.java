package org.sal.cli;

import java.util.Locale;

/** What a command's {@code --output} may be, unless it offers more. */
enum Output {
    TEXT,
    JSON;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
