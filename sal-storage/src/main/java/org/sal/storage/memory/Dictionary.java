package org.sal.storage.memory;

import java.util.Arrays;
import java.util.zip.CRC32C;
import org.sal.formats.bytes.Bytes;

/**
 * Numbers distinct byte strings in the order in which they come, looking them up without copying.
 *
 * <p>A slot holds a string's length and two words. For up to 16 bytes, as addresses and most names are, those are the
 * whole string, so a look-up touches nothing else. For more, they are its first word and its checksum.
 */
final class Dictionary {
    private static final int SLOT = 3;
    private static final int SHORT = 2 * Long.BYTES;

    private static final long MIX = 0x9E3779B97F4A7C15L;

    private final CRC32C checksum = new CRC32C();
    private byte[] bytes = new byte[64];
    private int[] starts = new int[8];
    private int bits = 3;
    private long[] slots = new long[SLOT << bits];
    private int size;
    private long lastHead;
    private long lastTail;
    private int lastLength;
    private int lastId;

    int idOf(byte[] source, int from, int to) {
        int length = to - from;
        long head = Bytes.wordOrRest(source, from) & Bytes.maskOf(length);
        long rest = length <= Long.BYTES ? 0 : Bytes.word(source, to - Long.BYTES);
        // Many fields seldom change, and alerts come in bursts.
        if (head != lastHead
                || rest != lastTail
                || length != lastLength
                || (length > SHORT && !holds(lastId, source, from, to))) {
            lastHead = head;
            lastTail = rest;
            lastLength = length;
            lastId = lookUp(head, length <= SHORT ? rest : checksum(source, from, length), source, from, to);
        }
        return lastId;
    }

    private boolean holds(int id, byte[] source, int from, int to) {
        return Bytes.same(bytes, starts[id], source, from, to - from);
    }

    private int lookUp(long head, long rest, byte[] source, int from, int to) {
        int length = to - from;
        for (int slot = slotOf(head, rest); ; slot = after(slot)) {
            long lengthAndId = slots[slot];
            if (lengthAndId == 0) {
                return add(slot, head, rest, source, from, to);
            }
            int id = (int) lengthAndId;
            if (slots[slot + 1] == head
                    && slots[slot + 2] == rest
                    && (int) (lengthAndId >>> 32) == length
                    && (length <= SHORT || holds(id, source, from, to))) {
                return id;
            }
        }
    }

    private long checksum(byte[] source, int from, int length) {
        checksum.reset();
        checksum.update(source, from, length);
        return checksum.getValue();
    }

    private int slotOf(long head, long rest) {
        return SLOT * (int) (((Long.rotateLeft(head * MIX, 32) + rest) * MIX) >>> (Long.SIZE - bits));
    }

    private int after(int slot) {
        return slot + SLOT == slots.length ? 0 : slot + SLOT;
    }

    private int add(int slot, long head, long rest, byte[] source, int from, int to) {
        int used = usedBytes();
        if (used + to - from > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (used + to - from));
        }
        if (size + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
        }
        System.arraycopy(source, from, bytes, used, to - from);
        starts[size + 1] = used + to - from;
        slots[slot] = (long) (to - from) << 32 | size;
        slots[slot + 1] = head;
        slots[slot + 2] = rest;
        if (++size * 2 > 1 << bits) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[SLOT << ++bits];
        for (int from = 0; from < old.length; from += SLOT) {
            if (old[from] != 0) {
                int slot = slotOf(old[from + 1], old[from + 2]);
                while (slots[slot] != 0) {
                    slot = after(slot);
                }
                System.arraycopy(old, from, slots, slot, SLOT);
            }
        }
    }

    int size() {
        return size;
    }

    int usedBytes() {
        return starts[size];
    }

    byte[] bytes() {
        return bytes;
    }

    int start(int id) {
        return starts[id];
    }

    int end(int id) {
        return starts[id + 1];
    }

    void clear() {
        Arrays.fill(slots, 0);
        size = 0;
        lastLength = 0;
    }
}
