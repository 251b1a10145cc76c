package org.sal.storage.query;

import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sal.api.Column;
import org.sal.api.Value;
import org.sal.storage.memory.Codes;
import org.sal.storage.memory.NumberRange;

/** A test of a field's values, which a list passes if any item does. It is asked once per distinct value of a batch. */
final class ValueTest {
    private static final byte PASSES = 1;
    private static final byte KNOWN = 2;

    /** Times this, the lowest bit of each byte lands in the top byte. */
    private static final long GATHER_BITS = 0x0102040810204080L;

    private static final long TOP_BYTE = 0xFFL << 56;
    /** With fewer candidates among 64 rows, picking them out is faster than unpacking all. */
    private static final int MANY = 16;

    private final Predicate<Value> test;
    private final @Nullable LongPredicate ofIpv4;
    private final @Nullable NumberRange ofWholes;
    /** The verdicts on numbers hold in every batch. Threads may race for them, and write the same. */
    private byte @Nullable [] ofSmallNumber;

    ValueTest(Predicate<Value> test) {
        this(test, null, null);
    }

    /** {@code ofIpv4} gives the same answers from an address's bits, sooner, and {@code ofWholes} for whole numbers. */
    ValueTest(Predicate<Value> test, @Nullable LongPredicate ofIpv4, @Nullable NumberRange ofWholes) {
        this.test = test;
        this.ofIpv4 = ofIpv4;
        this.ofWholes = ofWholes;
    }

    /** Sets the bits of those candidate rows that pass. */
    void mark(Column column, int rows, long[] candidates, long[] passed) {
        if (ofWholes != null && ofWholes.markWholes(column, candidates, passed)) {
            return;
        }
        Codes codes = Codes.of(column);
        byte[] verdicts = codes.areSmallNumbers() ? ofSmallNumber() : noVerdicts(codes.count());
        if (ofIpv4 != null) {
            judgeAddresses(codes.asIpv4(), ofIpv4, verdicts);
        }
        long[] eights = new long[Codes.RUN / Long.BYTES];
        for (int word = 0; word < candidates.length; word++) {
            long wanted = candidates[word] & ~passed[word];
            int first = word * Codes.RUN;
            if (Long.bitCount(wanted) >= MANY && first + Codes.RUN <= rows) {
                codes.lookUp(first, verdicts, eights);
                passed[word] |= wanted & passing(first, eights, verdicts, codes);
            } else {
                for (long left = wanted; left != 0; left &= left - 1) {
                    int bit = Long.numberOfTrailingZeros(left);
                    passed[word] |= (long) (verdictOn(codes.at(first + bit), verdicts, codes) & PASSES) << bit;
                }
            }
        }
    }

    private static void judgeAddresses(int[] addresses, LongPredicate test, byte[] verdicts) {
        for (int code = 0; code < addresses.length; code++) {
            if (addresses[code] != 0) {
                verdicts[code + 1] = test.test(Integer.toUnsignedLong(addresses[code])) ? KNOWN | PASSES : KNOWN;
            }
        }
    }

    /** Eight verdicts side by side, a byte each, are checked and turned into bits in one step. */
    private long passing(int firstRow, long[] eights, byte[] verdicts, Codes codes) {
        long known = Codes.EACH_BYTE * KNOWN;
        for (long eight : eights) {
            known &= eight;
        }
        if (known != Codes.EACH_BYTE * KNOWN) {
            judgeUnknown(firstRow, eights, verdicts, codes);
        }
        long passing = 0;
        for (long eight : eights) {
            passing = passing >>> Byte.SIZE | ((eight & (Codes.EACH_BYTE * PASSES)) * GATHER_BITS & TOP_BYTE);
        }
        return passing;
    }

    private void judgeUnknown(int firstRow, long[] eights, byte[] verdicts, Codes codes) {
        for (int i = 0; i < eights.length; i++) {
            for (long unknown = ~eights[i] & (Codes.EACH_BYTE * KNOWN); unknown != 0; unknown &= unknown - 1) {
                int place = Long.numberOfTrailingZeros(unknown) / Byte.SIZE;
                eights[i] |= (long) verdictOn(codes.at(firstRow + i * Long.BYTES + place), verdicts, codes)
                        << (place * Byte.SIZE);
            }
        }
    }

    private byte verdictOn(int code, byte[] verdicts, Codes codes) {
        byte verdict = verdicts[code + 1];
        return verdict != 0 ? verdict : judge(code, verdicts, codes);
    }

    private byte judge(int code, byte[] verdicts, Codes codes) {
        byte verdict = passes(codes.value(code)) ? KNOWN | PASSES : KNOWN;
        verdicts[code + 1] = verdict;
        return verdict;
    }

    private boolean passes(Value value) {
        return value instanceof Value.Many many ? many.items().stream().anyMatch(test) : test.test(value);
    }

    /** By code plus one, so that an absent value has a place. */
    private static byte[] noVerdicts(int codes) {
        byte[] verdicts = new byte[codes + 1];
        verdicts[Column.ABSENT + 1] = KNOWN;
        return verdicts;
    }

    private synchronized byte[] ofSmallNumber() {
        if (ofSmallNumber == null) {
            ofSmallNumber = noVerdicts(Codes.SMALL_NUMBERS);
        }
        return ofSmallNumber;
    }
}
