package org.sal.modules.hmm;

/** Natural logarithms in fixed point, so that sums are exact and every machine and back end gets the same bits. */
final class Logs {
    static final long ONE = 1L << 24;

    private Logs() {}

    static long of(double probability) {
        return Math.round(StrictMath.log(probability) * ONE);
    }
}
