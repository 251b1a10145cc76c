package org.sal.api;

/** A failure that the user can act on. Its message names the place, the cause and the next step, and is all they see. */
public class SalException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SalException(String message) {
        super(message);
    }

    public SalException(String message, Throwable cause) {
        super(message, cause);
    }
}
