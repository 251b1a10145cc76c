package org.sal.engine.backends;

import org.sal.api.SalException;

/** A device or a cluster cannot do its part, and nothing has changed. Under {@code auto} the job goes on without it. */
public final class BackendFailure extends SalException {
    private static final long serialVersionUID = 1;

    public BackendFailure(String message) {
        super(message);
    }

    public BackendFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
