package org.sal.modules.duplicates;

import java.util.Comparator;

/** Two alike variants, by their indexes, and their similarity in millionths. */
record Match(int lower, int higher, long similarity) {
    static final Comparator<Match> BEST_FIRST = Comparator.comparingLong((Match match) -> -match.similarity)
            .thenComparingInt(Match::lower)
            .thenComparingInt(Match::higher);
}
