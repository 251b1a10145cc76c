package org.sal.formats.environment;

import org.sal.api.SalException;

/** A line of a file, for messages. */
public record Place(String file, long line) {
    public SalException mistake(String cause) {
        return new SalException(this + ": " + cause);
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
