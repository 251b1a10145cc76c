package org.sal.modules.prerequisites;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;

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

    static Meetings of(List<Aggregate> aggregates, Preparations all) {
        int bits = Math.min(MOST_BITS, Integer.SIZE + 2 - Integer.numberOfLeadingZeros(aggregates.size()));
        // Above the flags, the number of the last alert that came there.
        int[] seen = new int[1 << bits];
        for (int index = 0; index < aggregates.size(); index++) {
            int alert = (index + 1) * (FLAGS + 1);
            all.forEachFact(aggregates.get(index), (fact, source, target, gives) -> {
                int slot = slotOf(fact, source, target, bits);
                boolean several = seen[slot] != 0 && (seen[slot] & ~FLAGS) != alert;
                seen[slot] = alert | (seen[slot] & FLAGS) | (gives ? GIVEN : NEEDED) | (several ? BY_SEVERAL : 0);
            });
        }
        BitSet slots = new BitSet(seen.length);
        for (int slot = 0; slot < seen.length; slot++) {
            if ((seen[slot] & FLAGS) == FLAGS) {
                slots.set(slot);
            }
        }
        return new Meetings(slots, bits);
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
