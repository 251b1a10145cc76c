package org.sal.engine.ingest;

import org.sal.formats.Rejection;

/** Hears what reading has to say, in the input's order and one call at a time. */
public interface ReadListener {
    /** For input that we wrote ourselves, in which a rejected record is a fault. */
    ReadListener NOTHING_REJECTED = new ReadListener() {
        @Override
        public void warn(String sentence) {}

        @Override
        public void rejected(Rejection rejection) {
            throw new AssertionError(rejection);
        }
    };
    /** Something was guessed, skipped or cut short. The sentence starts with the file's name. */
    void warn(String sentence);

    void rejected(Rejection rejection);
}
