package org.sal.storage.memory;

import java.util.function.Function;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Stencil;

/** Where a stencil's fields go in one head. Its fixed values are looked up once, so a row of it takes only their numbers. */
final class StencilColumns {
    final Stencil stencil;
    private final int fixed;

    /** Those with fixed values come first. */
    private final ColumnBuilder[] columns;

    private final int[] tags;
    private final long[] numbers;
    private final Cell[] holes;

    StencilColumns(Stencil stencil, Function<Cell, ColumnBuilder> columnFor) {
        this.stencil = stencil;
        columns = new ColumnBuilder[stencil.size()];
        tags = new int[columns.length];
        numbers = new long[columns.length];
        holes = new Cell[columns.length];
        int front = 0;
        int back = columns.length;
        for (int i = 0; i < columns.length; i++) {
            int place = stencil.isFixed(i) ? front++ : --back;
            columns[place] = columnFor.apply(stencil.field(i));
            holes[place] = stencil.value(i);
            if (stencil.isFixed(i)) {
                ColumnBuilder.Entry entry = columns[place].entryOf(stencil.value(i));
                tags[place] = entry.tag();
                numbers[place] = entry.number();
            }
        }
        fixed = front;
    }

    void add(int row) {
        for (int i = 0; i < fixed; i++) {
            columns[i].append(row, tags[i], numbers[i]);
        }
        for (int i = fixed; i < columns.length; i++) {
            columns[i].add(row, holes[i]);
        }
    }
}
