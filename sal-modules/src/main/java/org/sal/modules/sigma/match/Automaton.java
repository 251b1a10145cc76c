package org.sal.modules.sigma.match;

import java.util.Arrays;
import java.util.List;

/**
 * Finds where any of many short texts may end in a text, in one pass (Aho and Corasick, 1975).
 *
 * <p>A character costs one look-up in a dense table. To keep that small, characters fall into 64 classes that ignore case,
 * so it reports some places that are no match, and misses none.
 */
final class Automaton {
    private static final int CLASS_BITS = 6;
    private static final int CLASSES = 1 << CLASS_BITS;
    private static final String OWN_CLASS = "abcdefghijklmnopqrstuvwxyz0123456789 \\.-:\"'_=$(,";
    private static final byte[] CLASS_OF = classes();

    /** Rows of the next states' rows. An entry is odd if some needle ends there. */
    private final int[] next;

    private final int[] firstNeedle;

    /** The needles that end at a state, as a chain that runs on into those of its suffixes. */
    private final int[] nextNeedle;

    interface Listener {
        void found(int needle, int end);
    }

    /** An empty needle is never reported. */
    Automaton(List<String> needles) {
        int most = 1 + needles.stream().mapToInt(String::length).sum();
        int[] table = new int[Math.min(most, 1024) * CLASSES];
        firstNeedle = new int[most];
        Arrays.fill(firstNeedle, -1);
        nextNeedle = new int[needles.size()];
        int states = 1;
        for (int needle = 0; needle < needles.size(); needle++) {
            int row = 0;
            for (char c : needles.get(needle).toCharArray()) {
                int slot = row + CLASS_OF[c];
                if (table[slot] == 0) {
                    if (states * CLASSES == table.length) {
                        table = Arrays.copyOf(table, Math.min(most, 2 * states) * CLASSES);
                    }
                    table[slot] = states++ * CLASSES;
                }
                row = table[slot];
            }
            if (row != 0) {
                nextNeedle[needle] = firstNeedle[row >> CLASS_BITS];
                firstNeedle[row >> CLASS_BITS] = needle;
            }
        }
        next = Arrays.copyOf(table, states * CLASSES);
        complete(states);
    }

    /** Breadth first, gives each state the moves and needles of its longest suffix that is a state too. */
    private void complete(int states) {
        int[] queue = new int[states];
        int[] suffixRow = new int[states];
        for (int taken = 0, added = 1; taken < added; taken++) {
            int row = queue[taken];
            for (int kind = 0; kind < CLASSES; kind++) {
                int child = next[row + kind];
                int fallback = row == 0 ? 0 : next[suffixRow[row >> CLASS_BITS] + kind];
                if (child == 0) {
                    next[row + kind] = fallback;
                } else {
                    suffixRow[child >> CLASS_BITS] = fallback & ~1;
                    inherit(child >> CLASS_BITS, firstNeedle[fallback >> CLASS_BITS]);
                    next[row + kind] = firstNeedle[child >> CLASS_BITS] < 0 ? child : child | 1;
                    queue[added++] = child;
                }
            }
        }
    }

    private void inherit(int state, int ofSuffix) {
        int last = firstNeedle[state];
        if (last < 0) {
            firstNeedle[state] = ofSuffix;
            return;
        }
        while (nextNeedle[last] >= 0) {
            last = nextNeedle[last];
        }
        nextNeedle[last] = ofSuffix;
    }

    void scan(char[] text, int length, Listener listener) {
        int row = 0;
        for (int at = 0; at < length; ) {
            long stop = advance(text, at, length, row);
            at = (int) (stop >>> Integer.SIZE);
            row = (int) stop & ~1;
            for (int needle = firstNeedle[row >> CLASS_BITS]; needle >= 0; needle = nextNeedle[needle]) {
                listener.found(needle, at);
            }
        }
    }

    /** Reads on until a needle or the text ends, and returns that place above the row. By itself, this loop stays in registers. */
    private long advance(char[] text, int from, int length, int firstRow) {
        int[] table = next;
        int row = firstRow;
        int at = from;
        while (at < length && (row & 1) == 0) {
            row = table[row + CLASS_OF[text[at++]]];
        }
        return (long) at << Integer.SIZE | row;
    }

    private static byte[] classes() {
        byte[] classes = new byte[Character.MAX_VALUE + 1];
        for (int c = 0; c < classes.length; c++) {
            char plain = c == Glob.DASH || Glob.DASHES.indexOf(c) >= 0 ? '-' : Glob.fold((char) c);
            int own = OWN_CLASS.indexOf(plain);
            classes[c] = (byte) (own >= 0 ? own : OWN_CLASS.length() + plain % (CLASSES - OWN_CLASS.length()));
        }
        return classes;
    }
}
