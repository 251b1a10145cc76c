package org.sal.engine.store;

import java.io.IOException;
import java.nio.file.Path;
import org.sal.api.SalException;
import org.sal.engine.FileErrors;

/** A store cannot do its work. What it has acknowledged is not harmed by that. */
public final class StoreException extends SalException {
    private static final long serialVersionUID = 1;

    /** Why. */
    public enum Kind {
        FULL,
        NEWER,
        DAMAGED,
        IN_USE,
        OTHER
    }

    private final Kind kind;

    public StoreException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public StoreException(Kind kind, String message, Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public static StoreException cannotWrite(Path place, IOException failed) {
        return new StoreException(
                Kind.OTHER, "cannot write to " + place + ": " + FileErrors.cause(failed) + ".", failed);
    }

    public Kind kind() {
        return kind;
    }
}
