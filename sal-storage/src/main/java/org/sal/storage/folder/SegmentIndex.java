package org.sal.storage.folder;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sal.api.Times;
import org.sal.api.Words;
import org.sal.engine.store.BytesIn;
import org.sal.engine.store.BytesOut;

/**
 * What a segment holds and where its parts lie. It ends the segment's bytes, and the log has a copy, so opening a folder
 * reads no segment.
 *
 * @param stored when its newest event was stored
 * @param replaces the segments that it was made from
 */
record SegmentIndex(
        long id,
        int rows,
        long firstTime,
        long lastTime,
        long stored,
        List<Long> replaces,
        Map<String, Lines> sources,
        Part origins,
        Map<String, Part> columns,
        List<RawBlock> raw) {
    private static final int TRAILER = 2 * Integer.BYTES;
    private static final Pattern FILE_NAME = Pattern.compile("([0-9]{12})\\.seg(\\..+)?");

    /** One source's events. */
    record Lines(long events, long first, long last) {
        Lines plus(Lines other) {
            return new Lines(events + other.events, Math.min(first, other.first), Math.max(last, other.last));
        }
    }

    record Part(int offset, int length, int checksum) {
        static Part read(BytesIn in) {
            return new Part(in.getInt(), in.getInt(), in.getInt());
        }

        void write(BytesOut out) {
            out.putInt(offset);
            out.putInt(length);
            out.putInt(checksum);
        }
    }

    /** The raw records of the next rows. */
    record RawBlock(int rows, int plainBytes, Part part) {}

    static String fileName(long id) {
        String digits = Long.toString(id);
        return "0".repeat(12 - digits.length()) + digits + ".seg";
    }

    /** The id in the name of a segment's file, set aside or not; else 0. */
    static long idIn(String fileName) {
        Matcher name = FILE_NAME.matcher(fileName);
        return name.matches() ? Long.parseLong(name.group(1)) : 0;
    }

    static SegmentIndex read(BytesIn in) {
        return new SegmentIndex(
                in.getLong(),
                in.getInt(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getAll(in::getLong),
                readNamed(in, () -> new Lines(in.getLong(), in.getLong(), in.getLong())),
                Part.read(in),
                readNamed(in, () -> Part.read(in)),
                in.getAll(() -> new RawBlock(in.getInt(), in.getInt(), Part.read(in))));
    }

    private static <T> Map<String, T> readNamed(BytesIn in, Supplier<T> get) {
        Map<String, T> named = new LinkedHashMap<>();
        in.getAll(() -> Map.entry(in.getText(), get.get()))
                .forEach(entry -> named.put(entry.getKey(), entry.getValue()));
        return Collections.unmodifiableMap(named);
    }

    /** The index at the end of a segment's bytes, if it is whole. */
    static Optional<SegmentIndex> atEndOf(byte[] segment) {
        int end = segment.length - TRAILER;
        ByteBuffer bytes = ByteBuffer.wrap(segment);
        int length = end < 0 ? -1 : bytes.getInt(end);
        boolean whole = length > 0
                && length <= end
                && bytes.getInt(end + Integer.BYTES) == FileHeader.checksum(segment, end - length, end);
        return whole
                ? Optional.of(read(new BytesIn(Arrays.copyOfRange(segment, end - length, end))))
                : Optional.empty();
    }

    void write(BytesOut out) {
        out.putLong(id);
        out.putInt(rows);
        out.putLong(firstTime);
        out.putLong(lastTime);
        out.putLong(stored);
        out.putAll(replaces, out::putLong);
        out.putAll(sources.entrySet(), source -> {
            out.putText(source.getKey());
            out.putLong(source.getValue().events);
            out.putLong(source.getValue().first);
            out.putLong(source.getValue().last);
        });
        origins.write(out);
        out.putAll(columns.entrySet(), column -> {
            out.putText(column.getKey());
            column.getValue().write(out);
        });
        out.putAll(raw, block -> {
            out.putInt(block.rows);
            out.putInt(block.plainBytes);
            block.part.write(out);
        });
    }

    byte[] withTrailer() {
        BytesOut out = new BytesOut();
        write(out);
        byte[] index = out.take();
        out.append(index);
        out.putInt(index.length);
        out.putInt(FileHeader.checksum(index, 0, index.length));
        return out.take();
    }

    /** Such as {@code 120 events of eve.json (lines 1 to 130), from ... to ... UTC}. */
    String describe() {
        List<String> files = sources.entrySet().stream()
                .map(source -> source.getKey() + " (lines " + Words.number(source.getValue().first) + " to "
                        + Words.number(source.getValue().last) + ")")
                .toList();
        return Words.count(rows, "event") + " of " + Words.list(files, 10)
                + (firstTime == Times.NONE
                        ? ""
                        : ", from " + Times.readable(firstTime) + " to " + Times.readable(lastTime) + " UTC");
    }
}
