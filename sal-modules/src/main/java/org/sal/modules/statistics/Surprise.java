package org.sal.modules.statistics;

/** Chernoff's bounds on upper tails, as minus the logarithm of the chance. They err towards finding nothing. */
final class Surprise {
    private Surprise() {}

    static double binomial(long hits, long tries, double chance) {
        if (hits <= tries * chance) {
            return 0;
        }
        long misses = tries - hits;
        return hits * StrictMath.log(hits / (tries * chance))
                + (misses == 0 ? 0 : misses * StrictMath.log(misses / (tries * (1 - chance))));
    }

    /** The dispersion is the variance over the mean, and above 1. */
    static double negativeBinomial(long count, double mean, double dispersion) {
        if (count <= mean) {
            return 0;
        }
        double shape = mean / (dispersion - 1);
        return count * StrictMath.log(count / mean)
                + (count + shape) * StrictMath.log((mean + shape) / (count + shape));
    }

    static double chiSquared(double statistic, int freedom) {
        return statistic <= freedom ? 0 : (statistic - freedom - freedom * StrictMath.log(statistic / freedom)) / 2;
    }
}
