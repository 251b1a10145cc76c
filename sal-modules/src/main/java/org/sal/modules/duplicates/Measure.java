package org.sal.modules.duplicates;

import org.apache.commons.text.similarity.JaroWinklerSimilarity;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** How alike two texts are, in millionths, so that means are exact sums. */
enum Measure {
    LEVENSHTEIN("Levenshtein's measure"),
    JARO_WINKLER("Jaro and Winkler's measure");

    static final long SAME = 1_000_000;
    private static final JaroWinklerSimilarity JARO = new JaroWinklerSimilarity();

    private final String words;

    Measure(String words) {
        this.words = words;
    }

    String words() {
        return words;
    }

    /** About how long one thread of Java takes for two names. */
    long nanos() {
        return this == LEVENSHTEIN ? 50 : 700;
    }

    /** Exact if it is {@code least} or more, and else anything below that. */
    long similarity(Spelling one, Spelling other, long least) {
        if (one.isAbsent() || other.isAbsent()) {
            return 0;
        }
        long similarity = this == LEVENSHTEIN
                ? levenshtein(one, other, least)
                : Math.round(SAME * JARO.apply(one.text(), other.text()));
        return one.isCut() || other.isCut()
                ? Math.min(
                        similarity,
                        SAME * Math.min(one.length(), other.length()) / Math.max(one.length(), other.length()))
                : similarity;
    }

    private static long levenshtein(Spelling one, Spelling other, long least) {
        int length = Math.max(one.text().length(), other.text().length());
        int mostEdits = (int) (length * (SAME - Math.max(0, least)) / SAME);
        int edits = one.leastEditsTo(other) > mostEdits
                ? -1
                : new LevenshteinDistance(mostEdits).apply(one.text(), other.text());
        return edits < 0 ? 0 : SAME * (length - edits) / length;
    }
}
