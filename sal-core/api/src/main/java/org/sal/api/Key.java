package org.sal.api;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of some fields, any of which may be absent. Absent equals absent, and sorts first. */
public final class Key implements Comparable<Key>, Serializable {
    private static final long serialVersionUID = 1;

    private final @Nullable Value[] values;
    private final int hash;

    public Key(@Nullable Value... values) {
        this.values = values.clone();
        int mixed = 0;
        for (Value value : values) {
            // Addresses differ in a digit or two, and with a multiplier of 31 many pairs of them collide.
            mixed = (mixed + Objects.hashCode(value)) * 0x9E3779B1;
        }
        hash = mixed;
    }

    public int size() {
        return values.length;
    }

    public @Nullable Value get(int index) {
        return values[index];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key key && hash == key.hash && Arrays.equals(values, key.values);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public int compareTo(Key other) {
        return Arrays.compare(values, other.values);
    }

    @Override
    public String toString() {
        return Arrays.toString(values);
    }
}
