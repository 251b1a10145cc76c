package org.sal.engine.store;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.sal.api.Origin;

/** A set of origins, at eight bytes for each that is the first record of its line. */
public final class PinnedEvents implements Predicate<Origin> {
    private final Map<String, long[]> lines = new HashMap<>();
    private final NavigableSet<Origin> laterInLine = new TreeSet<>();

    private PinnedEvents() {}

    static final class Builder {
        private final Map<String, LongStream.Builder> lines = new HashMap<>();
        private final PinnedEvents events = new PinnedEvents();

        void add(Origin origin) {
            if (origin.position() == 0) {
                lines.computeIfAbsent(origin.source(), source -> LongStream.builder())
                        .add(origin.line());
            } else {
                events.laterInLine.add(origin);
            }
        }

        PinnedEvents build() {
            lines.forEach((source, numbers) ->
                    events.lines.put(source, numbers.build().sorted().toArray()));
            return events;
        }
    }

    @Override
    public boolean test(Origin origin) {
        return origin.position() == 0
                ? startsLineIn(origin.source(), origin.line(), origin.line())
                : laterInLine.contains(origin);
    }

    public boolean holdAny(String source, long firstLine, long lastLine) {
        return startsLineIn(source, firstLine, lastLine)
                || !laterInLine
                        .subSet(new Origin(source, firstLine, 0), new Origin(source, lastLine, Integer.MAX_VALUE))
                        .isEmpty();
    }

    private boolean startsLineIn(String source, long first, long last) {
        long[] sorted = lines.get(source);
        if (sorted == null) {
            return false;
        }
        int found = Arrays.binarySearch(sorted, first);
        return found >= 0 || (-found - 1 < sorted.length && sorted[-found - 1] <= last);
    }
}
