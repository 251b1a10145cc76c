package org.sal.engine.ingest;

import org.sal.formats.Rejection;

/** Hears what reading has to say, in the input's order and one call at a time. */
public interface ReadListener {
    /** Something was guessed, skipped or cut short. The sentence starts with the file's name. */
    void warn(String sentence);

    void rejected(Rejection rejection);
}
