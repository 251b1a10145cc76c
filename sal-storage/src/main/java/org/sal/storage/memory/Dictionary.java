package org.sal.storage.memory;

import java.util.Arrays;
import org.sal.formats.bytes.Bytes;

/** Numbers distinct byte strings in the order in which they come, looking them up without copying. */
final class Dictionary {
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private byte[] bytes = new byte[64];
    private int[] ends = new int[8];

    /** Each slot has a hash in its upper half and an id plus one in its lower. */
    private long[] slots = new long[16];

    private int size;
    private int used;
    private int lastId = -1;

    int idOf(byte[] source, int from, int to) {
        // Alerts come in bursts, so a value is often that of the row before.
        if (lastId >= 0 && holds(lastId, source, from, to)) {
            return lastId;
        }
        int hash = hash(source, from, to);
        int slot = hash & (slots.length - 1);
        for (long entry = slots[slot]; entry != 0; entry = slots[slot]) {
            if ((int) (entry >>> 32) == hash && holds((int) entry - 1, source, from, to)) {
                lastId = (int) entry - 1;
                return lastId;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        lastId = append(source, from, to);
        slots[slot] = (long) hash << 32 | size;
        if (size * 2 > slots.length) {
            grow();
        }
        return lastId;
    }

    private boolean holds(int id, byte[] source, int from, int to) {
        int start = start(id);
        return ends[id] - start == to - from && Bytes.same(bytes, start, source, from, to - from);
    }

    private static int hash(byte[] source, int from, int to) {
        long hash = (long) to - from;
        if (to - from < Long.BYTES) {
            for (int at = from; at < to; at++) {
                hash = hash << 8 | (source[at] & 0xFF);
            }
        } else {
            for (int at = from; at < to - Long.BYTES; at += Long.BYTES) {
                hash = Long.rotateLeft((hash ^ Bytes.word(source, at)) * MIX, 29);
            }
            hash ^= Bytes.word(source, to - Long.BYTES);
        }
        hash *= MIX;
        return (int) (((hash ^ (hash >>> 32)) * MIX) >>> 32);
    }

    private int append(byte[] source, int from, int to) {
        if (used + to - from > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (used + to - from));
        }
        if (size == ends.length) {
            ends = Arrays.copyOf(ends, 2 * size);
        }
        System.arraycopy(source, from, bytes, used, to - from);
        used += to - from;
        ends[size] = used;
        return size++;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (long entry : old) {
            int slot = (int) (entry >>> 32) & (slots.length - 1);
            while (entry != 0 && slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            if (entry != 0) {
                slots[slot] = entry;
            }
        }
    }

    int size() {
        return size;
    }

    int usedBytes() {
        return used;
    }

    byte[] bytes() {
        return bytes;
    }

    int start(int id) {
        return id == 0 ? 0 : ends[id - 1];
    }

    int end(int id) {
        return ends[id];
    }

    void clear() {
        Arrays.fill(slots, 0);
        size = 0;
        used = 0;
        lastId = -1;
    }
}
