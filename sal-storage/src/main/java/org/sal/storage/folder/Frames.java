package org.sal.storage.folder;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.Words;
import org.sal.engine.store.BytesIn;
import org.sal.engine.store.BytesOut;

/**
 * The log's bytes: a header, then frames of changes. A frame's checksum covers its place and a random salt of the file, so
 * no text inside an event can pass for a frame.
 */
record Frames(long salt) {
    static final int FIRST = FileHeader.BYTES + 2 * Long.BYTES + Integer.BYTES;
    private static final int FRAME_HEADER = 3 * Integer.BYTES;

    /**
     * What a log holds.
     *
     * @param changes of every whole frame
     * @param end of the last whole frame; anything after it is a write that a crash tore, unless there is damage
     * @param damage what is wrong with a part that had been synced
     */
    record Scan(
            Frames frames,
            List<Change> changes,
            int end,
            @Nullable String damage) {
        Contents contents() {
            Contents contents = new Contents();
            changes.forEach(contents::apply);
            return contents;
        }
    }

    /** {@code synced} is the length that the file has when it gets its name, so no crash can have torn that part. */
    byte[] header(long synced) {
        ByteBuffer header = ByteBuffer.allocate(FIRST)
                .put(FileHeader.LOG.bytes())
                .putLong(salt)
                .putLong(synced);
        return header.putInt(FileHeader.checksum(header.array(), FileHeader.BYTES, header.position()))
                .array();
    }

    byte[] frame(long offset, List<Change> changes) {
        BytesOut out = new BytesOut();
        out.append(new byte[FRAME_HEADER]);
        changes.forEach(change -> change.write(out));
        byte[] frame = out.take();
        int length = frame.length - FRAME_HEADER;
        int checksum = FileHeader.checksum(frame, FRAME_HEADER, frame.length);
        ByteBuffer.wrap(frame).putInt(length).putInt(checksum).putInt(seal(offset, length, checksum));
        return frame;
    }

    private int seal(long offset, int length, int checksum) {
        byte[] sealed = ByteBuffer.allocate(3 * Long.BYTES)
                .putLong(salt)
                .putLong(offset)
                .putInt(length)
                .putInt(checksum)
                .array();
        return FileHeader.checksum(sealed, 0, sealed.length);
    }

    static Scan scan(byte[] log, Disk disk) {
        boolean started = FileHeader.LOG.starts(log, disk, Log.NAME);
        if (log.length < FIRST) {
            return new Scan(new Frames(0), List.of(), 0, "it is cut off inside its header");
        }
        ByteBuffer bytes = ByteBuffer.wrap(log);
        Frames frames = new Frames(bytes.getLong(FileHeader.BYTES));
        long synced = bytes.getLong(FileHeader.BYTES + Long.BYTES);
        String damage = started && Arrays.equals(log, 0, FIRST, frames.header(synced), 0, FIRST)
                ? null
                : "its header is not as it was written";
        List<Change> changes = new ArrayList<>();
        int end = FIRST;
        for (int at = FIRST; at + FRAME_HEADER <= log.length; ) {
            int after = frames.endOfFrame(log, at);
            if (after < 0) {
                at++;
                continue;
            }
            // A frame is written only once the one before it is synced, so a gap was not left by a crash.
            damage = damage == null && at > end ? wrongAt(end) : damage;
            for (BytesIn in = new BytesIn(Arrays.copyOfRange(log, at + FRAME_HEADER, after)); in.hasMore(); ) {
                changes.add(Change.read(in));
            }
            end = after;
            at = after;
        }
        if (damage == null && end < synced) {
            damage = log.length < synced ? "it is cut off" : wrongAt(end);
        }
        return new Scan(frames, changes, end, damage);
    }

    private static String wrongAt(int offset) {
        return "the record at byte " + Words.number(offset) + " does not match its checksum";
    }

    private int endOfFrame(byte[] bytes, int at) {
        ByteBuffer log = ByteBuffer.wrap(bytes);
        int length = log.getInt(at);
        int checksum = log.getInt(at + Integer.BYTES);
        int from = at + FRAME_HEADER;
        boolean whole = length > 0
                && length <= log.capacity() - from
                && log.getInt(at + 2 * Integer.BYTES) == seal(at, length, checksum)
                && checksum == FileHeader.checksum(bytes, from, from + length);
        return whole ? from + length : -1;
    }
}
