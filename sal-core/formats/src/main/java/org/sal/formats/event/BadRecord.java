package org.sal.formats.event;

/** Why one record cannot be read. Reading goes on with the next. */
public final class BadRecord extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadRecord(String reason) {
        super(reason, null, false, false);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
