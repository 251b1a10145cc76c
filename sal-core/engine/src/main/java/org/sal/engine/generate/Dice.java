package org.sal.engine.generate;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded chance that falls the same on every machine. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Dice whose use does not change what these give. */
    Dice split() {
        return new Dice(random.nextLong());
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    /** Both ends included. */
    long between(long least, long most) {
        return least + random.nextLong(most - least + 1);
    }

    int clientPort() {
        return (int) between(32_768, 60_999);
    }

    double exponential(double mean) {
        return -mean * StrictMath.log(1 - random.nextDouble());
    }

    <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    /** The item at place k comes about 1/k times as often as the first, as in Zipf's law. */
    <T> T pickSkewed(List<T> items) {
        return items.get(Math.min(items.size(), (int) StrictMath.pow(items.size() + 1, random.nextDouble())) - 1);
    }
}
