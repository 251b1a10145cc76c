package org.sal.formats.environment;

import org.sal.api.SalException;

/** A line of a file, for messages. */
record Place(String file, long line) {
    SalException mistake(String cause) {
        return new SalException(this + ": " + cause);
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
