package org.sal.formats.windows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.sal.api.Words;
import org.sal.formats.RecordParser;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.product.Mapper;

/**
 * An EVTX file as XML, a record on each line. Its records are the same from one copy of a growing log to the next, which
 * its bytes are not. What is damaged becomes a line that says why.
 */
public final class EvtxAsXml extends InputStream {
    private static final byte[] FILE_MAGIC = Bytes.of("ElfFile\0");
    private static final byte[] CHUNK_MAGIC = Bytes.of("ElfChnk\0");
    private static final byte[] RECORD_MAGIC = Bytes.of("**\0\0");
    private static final byte[] DAMAGED = Bytes.of("damaged: ");
    private static final int FILE_HEADER = 4096;
    private static final int CHUNK_COUNT_OFFSET = 42;
    private static final int CHUNK = 65_536;
    private static final int CHUNK_HEADER = 512;
    private static final int FREE_SPACE_OFFSET = 48;
    private static final int RECORD_HEADER = 24;

    private final InputStream in;

    /** A log that was not closed has more; the rest of its space holds whatever was on the disk. */
    private final int chunksInUse;

    private final byte[] chunk = new byte[CHUNK];
    private final ByteBuffer numbers = ByteBuffer.wrap(chunk).order(ByteOrder.LITTLE_ENDIAN);
    private BinaryXml xml = new BinaryXml(chunk);
    private long chunks;
    private int filled;
    private int at;
    private int endOfRecords;
    private ByteBuffer line = ByteBuffer.allocate(0);

    public EvtxAsXml(InputStream in) throws IOException {
        this.in = in;
        in.readNBytes(chunk, 0, FILE_HEADER);
        chunksInUse = numbers.getChar(CHUNK_COUNT_OFFSET);
    }

    public static boolean recognises(byte[] head) {
        return Bytes.startsWith(head, 0, head.length, FILE_MAGIC);
    }

    /** Reads this stream's lines. */
    public static RecordParser parser(Mapper to) {
        WindowsXml events = new WindowsXml(to);
        return (bytes, from, end) -> {
            if (Bytes.startsWith(bytes, from, end, DAMAGED)) {
                throw new BadRecord(Bytes.text(bytes, from + DAMAGED.length, end));
            }
            events.parse(bytes, from, end);
            return "EVTX";
        };
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        while (!line.hasRemaining()) {
            String next = nextLine();
            if (next == null) {
                return -1;
            }
            line = ByteBuffer.wrap(Bytes.of(next + "\n"));
        }
        int count = Math.min(length, line.remaining());
        line.get(into, offset, count);
        return count;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    private @Nullable String nextLine() throws IOException {
        while (at >= endOfRecords) {
            filled = in.readNBytes(chunk, 0, CHUNK);
            if (filled == 0) {
                return null;
            }
            Arrays.fill(chunk, filled, CHUNK, (byte) 0);
            chunks++;
            if (Bytes.startsWith(chunk, 0, filled, CHUNK_MAGIC)) {
                int free = numbers.getInt(FREE_SPACE_OFFSET);
                endOfRecords = free < CHUNK_HEADER || free > CHUNK ? CHUNK : free;
                at = CHUNK_HEADER;
                xml = new BinaryXml(chunk);
            } else if (chunks <= chunksInUse) {
                return damaged("block " + chunks + " of the EVTX file has no header, so its records are lost");
            }
        }
        return nextRecord();
    }

    private @Nullable String nextRecord() {
        int start = at;
        if (isRecord(start)) {
            at += numbers.getInt(start + 4);
            try {
                return xml.render(start + RECORD_HEADER, at - Integer.BYTES);
            } catch (BadRecord bad) {
                return damaged(
                        "the EVTX record with the id " + numbers.getLong(start + 8) + " is damaged: " + bad.reason());
            }
        }
        do {
            at++;
        } while (at < endOfRecords && !isRecord(at));
        return damaged(
                filled < endOfRecords && at == endOfRecords
                        ? "the EVTX file ends inside block " + chunks + "; it looks cut off"
                        : Words.count(at - start, "byte") + " in block " + chunks + " of the EVTX file hold no record");
    }

    /** A record has its size at both ends. */
    private boolean isRecord(int start) {
        if (start > filled - RECORD_HEADER || !Bytes.startsWith(chunk, start, filled, RECORD_MAGIC)) {
            return false;
        }
        int size = numbers.getInt(start + 4);
        return size >= RECORD_HEADER + Integer.BYTES
                && size <= filled - start
                && numbers.getInt(start + size - Integer.BYTES) == size;
    }

    private static String damaged(String reason) {
        return new String(DAMAGED, UTF_8) + reason;
    }
}
