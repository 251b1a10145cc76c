package org.sal.formats.stencil;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.formats.bytes.Snippet;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Stencil;
import org.sal.formats.product.Move;

/** How a stencil's records are written: a passage, a hole, a passage and so on. */
final class Layout {
    final Snippet[] passages;
    final Cell[] holes;
    final Cell.Kind[] kinds;
    final Move[] moves;
    final Stencil stencil;

    /** For each passage, the layouts that are the same up to it. */
    final @Nullable Fork[] forks;

    Layout(Snippet[] passages, List<Hole> places, List<Move> moves, Stencil stencil) {
        this.passages = passages;
        this.moves = moves.toArray(new Move[0]);
        this.stencil = stencil;
        holes = new Cell[places.size()];
        kinds = new Cell.Kind[places.size()];
        forks = new Fork[passages.length];
        for (int i = 0; i < holes.length; i++) {
            holes[i] = places.get(i).cell();
            kinds[i] = places.get(i).kind();
        }
    }

    /** Whether what was read for the other, up to a passage, was read for this one too. */
    boolean beginsLike(Layout other, int passage) {
        return passage < passages.length
                && Arrays.equals(passages, 0, passage, other.passages, 0, passage)
                && Arrays.equals(holes, 0, passage, other.holes, 0, passage)
                && Arrays.equals(kinds, 0, passage, other.kinds, 0, passage);
    }

    /** Takes the holes' values to our fields. False if one of them would be mapped in another way. */
    boolean map() {
        for (Move move : moves) {
            if (!move.repeat()) {
                return false;
            }
        }
        return true;
    }
}
