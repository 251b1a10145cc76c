package org.sal.engine;

import org.sal.api.SalException;

/** What the user asked for does not fit how things stand now. */
public final class Conflict extends SalException {
    private static final long serialVersionUID = 1;

    public Conflict(String message) {
        super(message);
    }
}
