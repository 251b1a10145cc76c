package org.sal.engine.intake;

import org.sal.api.SalException;

/** Nothing was stored, and the same may succeed in a moment. */
public final class Busy extends SalException {
    private static final long serialVersionUID = 1;

    public Busy(String message) {
        super(message);
    }
}
