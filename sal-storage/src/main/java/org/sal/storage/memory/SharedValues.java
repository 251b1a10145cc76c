package org.sal.storage.memory;

import org.jspecify.annotations.Nullable;
import org.sal.api.Value;

/**
 * Gives the same object for a value that many segments have. Keys then take less memory, and compare by reference.
 *
 * <p>It forgets a value when another wants its slot. Threads may race for slots, which is harmless: values are immutable.
 */
public final class SharedValues {
    private static final int BITS = 17;
    private static final int LONGEST_TEXT = 256;

    private final @Nullable Value[] slots = new Value[1 << BITS];

    Value share(Value value) {
        if (value.text().length() > LONGEST_TEXT) {
            return value;
        }
        int slot = (value.hashCode() * 0x9E3779B1) >>> (Integer.SIZE - BITS);
        Value known = slots[slot];
        if (known != null && known.equals(value)) {
            return known;
        }
        slots[slot] = value;
        return value;
    }
}
