package org.sal.modules.prerequisites;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Compute;

/**
 * A filter for the facts at which two alerts may meet: one that gives it, and another that needs it. Most facts are about a
 * stranger who is never seen again, and so need not be kept or shuffled. Facts that share a slot only let more through.
 */
record Meetings(BitSet slots, int bits) implements Serializable {
    /** Lets every fact through. */
    static final Meetings ALL = new Meetings(BitSet.valueOf(new long[] {3}), 1);

    private static final int MOST_BITS = 25;
    private static final int GIVEN = 1;
    private static final int NEEDED = 2;
    private static final int BY_SEVERAL = 4;
    private static final int FLAGS = 7;
    private static final int NEXT_ALERT = 0;
    private static final int PART = 4096;

    static Meetings of(List<Aggregate> aggregates, Preparations all, Compute compute) {
        int bits = Math.min(MOST_BITS, Integer.SIZE + 2 - Integer.numberOfLeadingZeros(aggregates.size()));
        List<List<Aggregate>> parts = IntStream.iterate(0, from -> from < aggregates.size(), from -> from + PART)
                .mapToObj(from -> aggregates.subList(from, Math.min(from + PART, aggregates.size())))
                .toList();
        // Above the flags, the number of the last alert that came there.
        int[] seen = new int[1 << bits];
        int alert = 0;
        for (int[] visits : compute.each(parts, part -> visitsOf(part, all, bits))) {
            for (int visit : visits) {
                if (visit == NEXT_ALERT) {
                    alert += FLAGS + 1;
                } else {
                    int slot = visit / (FLAGS + 1);
                    boolean several = seen[slot] != 0 && (seen[slot] & ~FLAGS) != alert;
                    seen[slot] = alert | ((seen[slot] | visit) & FLAGS) | (several ? BY_SEVERAL : 0);
                }
            }
        }
        BitSet slots = new BitSet(seen.length);
        for (int slot = 0; slot < seen.length; slot++) {
            if ((seen[slot] & FLAGS) == FLAGS) {
                slots.set(slot);
            }
        }
        return new Meetings(slots, bits);
    }

    /** For each fact of each alert its slot, above a flag. */
    private static int[] visitsOf(List<Aggregate> part, Preparations all, int bits) {
        IntStream.Builder visits = IntStream.builder();
        Preparations.FactSink sink = (fact, source, target, gives) ->
                visits.add(slotOf(fact, source, target, bits) * (FLAGS + 1) + (gives ? GIVEN : NEEDED));
        for (Aggregate aggregate : part) {
            visits.add(NEXT_ALERT);
            all.forEachFact(aggregate, sink);
        }
        return visits.build().toArray();
    }

    boolean mayHappenAt(Fact fact, @Nullable String source, @Nullable String target) {
        return slots.get(slotOf(fact, source, target, bits));
    }

    private static int slotOf(Fact fact, @Nullable String source, @Nullable String target, int bits) {
        int hash = fact.predicate().hashCode() * 0x9E3779B1;
        for (int i = 0; i < fact.arguments().size(); i++) {
            hash = (Integer.rotateLeft(hash, 13) + Objects.hashCode(fact.hostAt(i, source, target))) * 0x9E3779B1;
        }
        return hash >>> (Integer.SIZE - bits);
    }
}
