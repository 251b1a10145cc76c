package org.sal.modules.incidents;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Alerts that belong together, known by their places, and the links that joined them.
 *
 * @param clues those that it is scored on, in time order
 * @param context those that it has {@linkplain Gathering gathered}, in time order
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Incident(int[] clues, int[] context, Set<Link> links) {
    private static final int[] NOTHING = {};

    Incident(int[] clues, Set<Link> links) {
        this(clues, NOTHING, links);
    }

    int[] alerts() {
        return context.length == 0
                ? clues
                : IntStream.concat(Arrays.stream(clues), Arrays.stream(context))
                        .sorted()
                        .toArray();
    }

    boolean has(Link.Kind kind) {
        return !links.isEmpty() && links.stream().anyMatch(link -> link.kind() == kind);
    }
}
