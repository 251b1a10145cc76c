package org.sal.web.inputs;

import java.nio.file.Path;
import java.util.Optional;
import org.sal.engine.Amounts;
import org.sal.engine.store.StoreException;

/** Stops the inputs before the disk is full, so that logins, triage and retention go on working. */
record DiskReserve(Path folder, long bytes) {
    Optional<String> shortage() {
        return folder.toFile().getUsableSpace() >= bytes
                ? Optional.empty()
                : Optional.of("the disk of " + folder + " has less than " + Amounts.size(bytes)
                        + " free, so no events are taken; free some space.");
    }

    void require() {
        shortage().ifPresent(sentence -> {
            throw new StoreException(StoreException.Kind.FULL, sentence);
        });
    }
}
