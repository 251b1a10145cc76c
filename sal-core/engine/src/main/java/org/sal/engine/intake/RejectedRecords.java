package org.sal.engine.intake;

import java.util.Collection;
import java.util.Map;
import org.sal.formats.Rejection;

/** Keeps the latest records that could not be read. */
public interface RejectedRecords {
    int MOST_OF_A_SOURCE = 1000;
    int MOST_CHARACTERS = 8192;

    /** Returns once they are on the disk. */
    void keep(Map<String, ? extends Collection<Rejection>> bySource);
}
