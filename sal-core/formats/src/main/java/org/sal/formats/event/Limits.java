package org.sal.formats.event;

import org.sal.api.Words;

/** How much an input may ask of us. The manual lists these. */
public final class Limits {
    public static final int RECORD_BYTES = 8 << 20;
    public static final int NESTING = 64;
    public static final int FIELDS_PER_RECORD = 4096;
    public static final int FIELD_NAME_LENGTH = 1024;
    public static final int FIELD_NAMES = 50_000;

    private Limits() {}

    public static BadRecord tooDeep() {
        return new BadRecord("the record is nested more than " + NESTING + " levels deep, which is the limit");
    }

    public static BadRecord tooManyFields() {
        return new BadRecord(
                "the record has more than " + Words.number(FIELDS_PER_RECORD) + " fields, which is the limit");
    }
}
