package org.sal.storage.query;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sal.api.Column;
import org.sal.api.Value;
import org.sal.storage.memory.Codes;

/** A test of a field's values, which a list passes if any item does. It is asked once per distinct value of a batch. */
final class ValueTest {
    private static final byte FAILS = 1;
    private static final byte PASSES = 2;

    private final Predicate<Value> test;
    /** The verdicts on numbers hold in every batch. Threads may race for them, and write the same. */
    private byte @Nullable [] ofSmallNumber;

    ValueTest(Predicate<Value> test) {
        this.test = test;
    }

    /** Sets the bits of those candidate rows that pass. */
    void mark(Column column, long[] candidates, long[] passed) {
        Codes codes = Codes.of(column);
        int[] codeOfRow = codes.ofRow();
        byte[] verdicts = codes.areSmallNumbers() ? ofSmallNumber() : new byte[codes.count()];
        for (int word = 0; word < candidates.length; word++) {
            long passing = 0;
            for (long left = candidates[word] & ~passed[word]; left != 0; left &= left - 1) {
                int bit = Long.numberOfTrailingZeros(left);
                int code = codeOfRow[word * Long.SIZE + bit];
                if (code != Column.ABSENT) {
                    byte verdict = verdicts[code];
                    if (verdict == 0) {
                        verdict = judge(codes.value(code));
                        verdicts[code] = verdict;
                    }
                    passing |= (long) (verdict - FAILS) << bit;
                }
            }
            passed[word] |= passing;
        }
    }

    private byte judge(Value value) {
        return (value instanceof Value.Many many ? many.items().stream().anyMatch(test) : test.test(value))
                ? PASSES
                : FAILS;
    }

    private synchronized byte[] ofSmallNumber() {
        if (ofSmallNumber == null) {
            ofSmallNumber = new byte[Codes.SMALL_NUMBERS];
        }
        return ofSmallNumber;
    }
}
