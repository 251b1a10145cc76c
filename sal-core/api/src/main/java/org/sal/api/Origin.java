package org.sal.api;

import java.io.Serializable;
import java.util.Comparator;

/**
 * Where an event came from, which is its identity.
 *
 * @param source the file or other input
 * @param line where the record starts, from 1; in a binary file, the record's number
 * @param position how many records start earlier on the same line
 */
public record Origin(String source, long line, int position) implements Comparable<Origin>, Serializable {
    private static final Comparator<Origin> ORDER =
            Comparator.comparing(Origin::source).thenComparingLong(Origin::line).thenComparingInt(Origin::position);

    @Override
    public int compareTo(Origin other) {
        return ORDER.compare(this, other);
    }
}
