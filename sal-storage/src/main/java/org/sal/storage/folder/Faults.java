package org.sal.storage.folder;

import java.io.IOException;
import java.util.regex.Pattern;
import org.sal.engine.FileErrors;
import org.sal.engine.store.StoreException;

/** The store's failures, in the user's words. */
final class Faults {
    private static final Pattern NO_ROOM = Pattern.compile("(?i)no space left|quota exceeded|not enough space");

    private Faults() {}

    /** Says only what is wrong, for {@code sal check}. */
    static final class Damage extends RuntimeException {
        private static final long serialVersionUID = 1;

        Damage(String what) {
            super(what, null, false, false);
        }
    }

    static StoreException damaged(Disk disk, String name, Damage damage) {
        return new StoreException(
                StoreException.Kind.DAMAGED,
                disk.pathOf(name) + " is damaged: " + damage.getMessage()
                        + ". 'sal check' says what it held, and can set it aside so that the rest opens.",
                damage);
    }

    static StoreException newer(Disk disk, String name, int version) {
        return new StoreException(
                StoreException.Kind.NEWER,
                disk.pathOf(name) + " was written by a newer SAL, in format " + version + ", and this one knows format "
                        + FileHeader.VERSION + "; upgrade SAL. Nothing was changed.");
    }

    static StoreException inUse(Disk disk) {
        return new StoreException(
                StoreException.Kind.IN_USE,
                "another SAL is writing to " + disk.pathOf("")
                        + "; wait for it to end. Reading is possible meanwhile.");
    }

    static StoreException cannot(String verb, Disk disk, IOException failed) {
        String cause = FileErrors.cause(failed);
        return NO_ROOM.matcher(cause).find()
                ? new StoreException(
                        StoreException.Kind.FULL,
                        "the disk of " + disk.pathOf("")
                                + " is full. What was stored before is safe; free some space and try again.",
                        failed)
                : new StoreException(
                        StoreException.Kind.OTHER,
                        "cannot " + verb + " " + disk.pathOf("") + ": " + cause + ".",
                        failed);
    }
}
