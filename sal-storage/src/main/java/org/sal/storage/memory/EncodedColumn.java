package org.sal.storage.memory;

import org.sal.engine.store.BytesIn;
import org.sal.engine.store.BytesOut;

/** One field of a sealed segment. Each row that has it has a {@link Tag} and a number. */
public record EncodedColumn(Presence presence, PackedLongs tags, PackedLongs numbers, TextBlocks texts) {
    static final EncodedColumn ABSENT = new ColumnBuilder("").seal(1);

    public static EncodedColumn read(BytesIn in) {
        return new EncodedColumn(Presence.read(in), PackedLongs.read(in), PackedLongs.read(in), new TextBlocks(in));
    }

    public void write(BytesOut out) {
        presence.write(out);
        tags.write(out);
        numbers.write(out);
        texts.write(out);
    }

    public long bytes() {
        return Footprint.OBJECT + presence.bytes() + tags.bytes() + numbers.bytes() + texts.bytes();
    }
}
