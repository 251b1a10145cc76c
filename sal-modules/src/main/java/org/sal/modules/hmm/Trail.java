package org.sal.modules.hmm;

import org.jspecify.annotations.Nullable;

/** The likeliest way to go on from one observation taken as one step. Trails share their tails. */
final class Trail {
    final Observation observation;
    final int step;
    final @Nullable Trail next;

    /** The logarithm of its odds against nobody being there. */
    final long odds;

    /** How often it changes its step, plus one. */
    final int visits;

    Trail(Observation observation, int step, @Nullable Trail next, long odds) {
        this.observation = observation;
        this.step = step;
        this.next = next;
        this.odds = odds;
        visits = next == null ? 1 : next.visits + (next.step == step ? 0 : 1);
    }
}
