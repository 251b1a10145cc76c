package org.sal.storage.folder;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** The first 16 bytes of every file, in every format to come: what it is, its version, and their checksum. */
enum FileHeader {
    LOG("SAL LOG\n"),
    SEGMENT("SAL SEG\n");

    static final int VERSION = 1;
    static final int BYTES = 16;
    private static final int CHECKED = 12;

    private final String magic;

    FileHeader(String magic) {
        this.magic = magic;
    }

    byte[] bytes() {
        return bytes(VERSION);
    }

    private byte[] bytes(int version) {
        ByteBuffer header =
                ByteBuffer.allocate(BYTES).put(magic.getBytes(US_ASCII)).putInt(version);
        return header.putInt(checksum(header.array(), 0, CHECKED)).array();
    }

    /** Refuses a newer file, and returns whether the header is whole. */
    boolean starts(byte[] file, Disk disk, String name) {
        if (file.length < BYTES) {
            return false;
        }
        int version = ByteBuffer.wrap(file).getInt(magic.length());
        boolean whole = Arrays.equals(file, 0, BYTES, bytes(version), 0, BYTES);
        if (whole && version > VERSION) {
            throw Faults.newer(disk, name, version);
        }
        return whole;
    }

    static int checksum(byte[] bytes, int from, int to) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, to - from);
        return (int) crc.getValue();
    }
}
