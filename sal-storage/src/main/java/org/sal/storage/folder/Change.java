package org.sal.storage.folder;

import org.jspecify.annotations.Nullable;
import org.sal.engine.store.BytesIn;
import org.sal.engine.store.BytesOut;

/** One entry of the log. Applying one twice does no harm. */
@SuppressWarnings("ArrayRecordComponent") // The arrays are never changed or compared.
sealed interface Change {
    int FILE = 1;
    int IN_LOG = 2;
    int DROP = 3;
    int MARK = 4;
    int UNMARK = 5;

    void write(BytesOut out);

    static Change read(BytesIn in) {
        int kind = in.getByte();
        return switch (kind) {
            case FILE -> new Add(SegmentIndex.read(in), in.getInt(), null);
            case IN_LOG -> new Add(SegmentIndex.read(in), in.getInt(), in.getBytes());
            case DROP -> new Drop(in.getLong());
            case MARK -> new Mark(in.getText(), in.getBytes());
            case UNMARK -> new Mark(in.getText(), null);
            default ->
                throw new IllegalStateException("format " + FileHeader.VERSION + " has no change of kind " + kind);
        };
    }

    /** A segment joins the store. A small one carries its bytes; those of the others are a file. */
    record Add(SegmentIndex index, int length, byte @Nullable [] bytes) implements Change {
        @Override
        public void write(BytesOut out) {
            out.putByte(bytes == null ? FILE : IN_LOG);
            index.write(out);
            out.putInt(length);
            if (bytes != null) {
                out.putBytes(bytes);
            }
        }

        boolean isFile() {
            return bytes == null;
        }

        String fileName() {
            return isFile() ? SegmentIndex.fileName(index.id()) : Log.NAME;
        }
    }

    record Drop(long id) implements Change {
        @Override
        public void write(BytesOut out) {
            out.putByte(DROP);
            out.putLong(id);
        }
    }

    record Mark(String key, byte @Nullable [] value) implements Change {
        @Override
        public void write(BytesOut out) {
            out.putByte(value == null ? UNMARK : MARK);
            out.putText(key);
            if (value != null) {
                out.putBytes(value);
            }
        }
    }
}
