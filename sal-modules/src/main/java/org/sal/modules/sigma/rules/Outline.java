package org.sal.modules.sigma.rules;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A quick test that every match of a regular expression passes: Glushkov's automaton of a looser expression, with a bit for each
 * state. It ignores anchors, case and all but small counts, and lets any character beyond ASCII fit anywhere.
 */
final class Outline {
    private static final int MOST_COPIES = 6;
    private static final int ASCII = 128;

    /** The states in which a part may start and end. */
    record Ends(long first, long last, boolean optional) {}

    /** A part of an expression. Each time that it is drawn, it gets new states. */
    interface Piece {
        Ends draw(Outline outline);
    }

    static final Piece NOTHING = outline -> new Ends(0, 0, true);

    private final long[] following = new long[Long.SIZE];
    private final long[] fitting = new long[ASCII];
    private final Map<String, BitSet> fittingAtom = new HashMap<>();
    private final Ends whole;
    private int states;

    Outline(Piece expression) {
        whole = expression.draw(this);
    }

    /** One character, by the expression's own text for it. */
    static Piece atom(String source) {
        return outline -> outline.add(source);
    }

    static Piece sequence(List<Piece> pieces) {
        return outline -> {
            Ends ends = NOTHING.draw(outline);
            for (Piece piece : pieces) {
                Ends next = piece.draw(outline);
                outline.join(ends.last, next.first);
                ends = new Ends(
                        ends.first | (ends.optional ? next.first : 0),
                        next.last | (next.optional ? ends.last : 0),
                        ends.optional && next.optional);
            }
            return ends;
        };
    }

    static Piece either(List<Piece> pieces) {
        return outline -> pieces.stream()
                .map(piece -> piece.draw(outline))
                .reduce((a, b) -> new Ends(a.first | b.first, a.last | b.last, a.optional || b.optional))
                .orElseThrow();
    }

    static Piece repeated(Piece piece, int least, boolean more) {
        List<Piece> copies = new ArrayList<>(Collections.nCopies(Math.max(0, Math.min(least, MOST_COPIES) - 1), piece));
        copies.add(outline -> {
            Ends ends = piece.draw(outline);
            if (more || least > MOST_COPIES) {
                outline.join(ends.last, ends.first);
            }
            return new Ends(ends.first, ends.last, ends.optional || least == 0);
        });
        return sequence(copies);
    }

    private Ends add(String atom) {
        long state = ++states > Long.SIZE ? 0 : 1L << (states - 1);
        if (state != 0) {
            fittingAtom.computeIfAbsent(atom, Outline::charactersOf).stream().forEach(c -> fitting[c] |= state);
        }
        return new Ends(state, state, false);
    }

    /** The library says what a class holds, so that no second reading of its syntax can differ. */
    private static BitSet charactersOf(String atom) {
        com.google.re2j.Pattern pattern = com.google.re2j.Pattern.compile("(?s)" + atom + "|(?i)" + atom);
        BitSet characters = new BitSet();
        IntStream.range(0, ASCII)
                .filter(c -> pattern.matches(Character.toString(c)))
                .forEach(characters::set);
        return characters;
    }

    private void join(long from, long to) {
        for (long left = from; left != 0; left &= left - 1) {
            following[Long.numberOfTrailingZeros(left)] |= to;
        }
    }

    boolean mayMatch(String text) {
        if (whole.optional || states > Long.SIZE) {
            return true;
        }
        long active = 0;
        for (int at = 0; at < text.length() && (active & whole.last) == 0; ) {
            int c = text.codePointAt(at);
            at += Character.charCount(c);
            long next = whole.first;
            for (long left = active; left != 0; left &= left - 1) {
                next |= following[Long.numberOfTrailingZeros(left)];
            }
            active = c < ASCII ? next & fitting[c] : next;
        }
        return (active & whole.last) != 0;
    }
}
