package org.sal.storage.memory;

/** One field of a sealed segment. Each row that has it has a {@link Tag} and a number. */
record EncodedColumn(Presence presence, PackedLongs tags, PackedLongs numbers, TextBlocks texts) {
    static final EncodedColumn ABSENT = new ColumnBuilder("").seal(1);

    long bytes() {
        return Footprint.OBJECT + presence.bytes() + tags.bytes() + numbers.bytes() + texts.bytes();
    }
}
