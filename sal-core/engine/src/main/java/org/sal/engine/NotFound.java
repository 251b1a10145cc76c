package org.sal.engine;

import org.sal.api.SalException;

/** The user named something that is not there. */
public final class NotFound extends SalException {
    private static final long serialVersionUID = 1;

    public NotFound(String message) {
        super(message);
    }
}
