package org.sal.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Writes EVTX files: one template in each block, and logons that fill it. */
final class EvtxFile {
    static final int FIRST_RECORD = 4096 + 512;
    static final int RECORDS_PER_BLOCK = 50;

    private static final long TICKS_AT_1970 = 116_444_736_000_000_000L;

    private final ByteBuffer block = ByteBuffer.allocate(65_536).order(ByteOrder.LITTLE_ENDIAN);
    private int template;

    private EvtxFile() {}

    /** The records with ids from {@code first} to {@code last}, each so many seconds after the start. */
    static byte[] of(int first, int last, Instant start) {
        int blocks = (last - first) / RECORDS_PER_BLOCK + 1;
        ByteBuffer file = ByteBuffer.allocate(4096 + 65_536 * (blocks + 1)).order(ByteOrder.LITTLE_ENDIAN);
        file.put("ElfFile\0".getBytes(UTF_8)).putShort(42, (short) blocks).position(4096);
        for (int id = first; id <= last; ) {
            EvtxFile writer = new EvtxFile();
            writer.block.put("ElfChnk\0".getBytes(UTF_8)).position(512);
            for (int n = 0; n < RECORDS_PER_BLOCK && id <= last; n++, id++) {
                writer.record(id, start.plusSeconds(id));
            }
            file.put(writer.block.putInt(48, writer.block.position()).array());
        }
        return file.array();
    }

    private void record(long id, Instant time) {
        int start = block.position();
        long ticks = TICKS_AT_1970 + time.toEpochMilli() * 10_000;
        block.putInt(0x2A2A)
                .putInt(0)
                .putLong(id)
                .putLong(ticks)
                .putInt(0x0001010F)
                .putShort((short) 0x010C)
                .putInt(1);
        if (template == 0) {
            template = block.position() + 4;
            block.putInt(template).put(new byte[24]);
            defineTemplate();
            block.putInt(template + 20, block.position() - template - 24);
        } else {
            block.putInt(template);
        }
        values(
                Map.entry(0x0A, out -> out.putLong(id)),
                Map.entry(0x11, out -> out.putLong(ticks)),
                Map.entry(0x01, out -> out.put("é<\"&\r\n\0".getBytes(StandardCharsets.UTF_16LE))),
                Map.entry(0x13, out -> out.put(HexFormat.of().parseHex("010200000000000520000000ffffffff"))),
                Map.entry(0x0F, out -> out.put(HexFormat.of().parseHex("0403020106050807090a0b0c0d0e0f10"))),
                Map.entry(0x15, out -> out.putLong(0x3E7)),
                Map.entry(0x00, out -> {}),
                Map.entry(0x81, out -> out.put("a\0b\0".getBytes(StandardCharsets.UTF_16LE))));
        int size = block.put((byte) 0).position() + 4 - start;
        block.putInt(size).putInt(start + 4, size);
    }

    @SafeVarargs
    private void values(Map.Entry<Integer, Consumer<ByteBuffer>>... values) {
        int descriptor = block.putInt(values.length).position();
        block.position(descriptor + 4 * values.length);
        for (Map.Entry<Integer, Consumer<ByteBuffer>> value : values) {
            int from = block.position();
            value.getValue().accept(block);
            block.putInt(descriptor, (block.position() - from) | (value.getKey() << 16));
            descriptor += 4;
        }
    }

    private void defineTemplate() {
        block.putInt(0x0001010F);
        element("Event", () -> {
            element("System", () -> {
                element("EventID", () -> text("4625"));
                element("EventRecordID", () -> slot(0));
                element("TimeCreated", "SystemTime", () -> slot(1), () -> {});
                element("Channel", () -> text("Security"));
                element("Computer", () -> text("pc"));
            });
            element("EventData", () -> {
                List<String> names = List.of("TargetUserName", "Sid", "Guid", "LogonId", "Absent");
                names.forEach(name -> element("Data", "Name", () -> text(name), () -> slot(2 + names.indexOf(name))));
                element("Data", () -> slot(7));
            });
        });
        block.put((byte) 0);
    }

    private void element(String name, Runnable content) {
        element(name, null, null, content);
    }

    private void element(String name, String attribute, Runnable value, Runnable content) {
        block.put((byte) (attribute == null ? 0x01 : 0x41)).putShort((short) -1).putInt(0);
        name(name);
        if (attribute != null) {
            block.putInt(0).put((byte) 0x06);
            name(attribute);
            value.run();
        }
        block.put((byte) 0x02);
        content.run();
        block.put((byte) 0x04);
    }

    private void name(String name) {
        block.putInt(block.position() + 4).put(new byte[6]);
        string(name).putShort((short) 0);
    }

    private void text(String text) {
        block.putShort((short) 0x0105);
        string(text);
    }

    private ByteBuffer string(String text) {
        return block.putShort((short) text.length()).put(text.getBytes(StandardCharsets.UTF_16LE));
    }

    private void slot(int index) {
        block.put((byte) 0x0E).putShort((short) index).put((byte) 0);
    }
}
