package org.sal.formats.event;

import java.util.Arrays;
import java.util.function.Function;

/** Something that follows from a cell's name, worked out once for each cell of one draft. */
public final class PerCell<T> {
    private final Function<Cell, T> workOut;
    private Object[] known = {};

    public PerCell(Function<Cell, T> workOut) {
        this.workOut = workOut;
    }

    @SuppressWarnings("unchecked") // The array holds only what workOut gave.
    public T of(Cell cell) {
        if (cell.index() >= known.length) {
            known = Arrays.copyOf(known, 2 * cell.index() + 1);
        }
        if (known[cell.index()] == null) {
            known[cell.index()] = workOut.apply(cell);
        }
        return (T) known[cell.index()];
    }
}
