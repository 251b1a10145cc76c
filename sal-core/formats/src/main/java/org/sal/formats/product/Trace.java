package org.sal.formats.product;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.formats.event.Cell;

/**
 * What mapping one record has done with its values. A value that it has only moved, or not {@linkplain Cell#wasUsed used} at
 * all, has decided nothing: with another of its kind the rest of the event would be the same.
 */
public final class Trace {
    private final Mapper mapper;
    private final List<Move> moves = new ArrayList<>();

    Trace(Mapper mapper) {
        this.mapper = mapper;
    }

    /** A step has filled a cell from another, and neither was used before. */
    void moved(Move.Way way, Cell from, Cell to) {
        if (to.isPresent() && moveTo(from) == null && moveTo(to) == null) {
            moves.add(new Move(mapper, way, from, to));
            from.forgetUse();
            to.forgetUse();
        }
    }

    /** A cell that was not used before is now spelt as an address. */
    void shortened(Cell address) {
        Move move = moveTo(address);
        if (move != null && move.way() == Move.Way.TEXT) {
            moves.set(moves.indexOf(move), new Move(mapper, Move.Way.ADDRESS, move.from(), address));
            address.forgetUse();
        }
    }

    public @Nullable Move moveTo(Cell cell) {
        for (Move move : moves) {
            if (move.to().equals(cell)) {
                return move;
            }
        }
        return null;
    }

    public List<Move> movesFrom(Cell cell) {
        List<Move> found = new ArrayList<>();
        for (Move move : moves) {
            if (move.from().equals(cell)) {
                found.add(move);
            }
        }
        return found;
    }

    /** For a cell that the record has filled. To be asked before any cell is read again. */
    public boolean decidedNothing(Cell given) {
        boolean used = given.wasUsed() || moveTo(given) != null;
        for (Move move : moves) {
            used |= move.from().equals(given) && move.to().wasUsed();
        }
        return !used;
    }
}
