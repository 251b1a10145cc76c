package org.sal.api;

/** The user asked for something that cannot be meant, such as a setting that does not exist. */
public final class UsageException extends SalException {
    private static final long serialVersionUID = 1;

    public UsageException(String message) {
        super(message);
    }
}
