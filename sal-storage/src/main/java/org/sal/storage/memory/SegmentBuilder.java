package org.sal.storage.memory;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.Times;
import org.sal.engine.store.Appender;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;

/** One thread's head: it takes events into plain columns, and seals them when there are enough. */
final class SegmentBuilder implements Appender {
    /** Long records seal a head early, so that its memory is bounded whatever they hold. */
    private static final long MOST_BYTES = 48 << 20;

    private final int mostRows;
    private final Consumer<Segment> sealed;
    private final Origins.Builder origins = new Origins.Builder();
    private @Nullable ColumnBuilder[] columnOfCell = new ColumnBuilder[64];
    private int rows;
    private long bytes;
    private long firstTime = Long.MAX_VALUE;
    private long lastTime = Times.NONE;

    SegmentBuilder(int mostRows, Consumer<Segment> sealed) {
        this.mostRows = mostRows;
        this.sealed = sealed;
    }

    @Override
    public void add(Draft draft, String source, long line, int position) {
        for (int i = 0; i < draft.size(); i++) {
            Cell cell = draft.cell(i);
            bytes += Long.BYTES + columnFor(cell).add(rows, cell);
            if (cell.kind() == Cell.Kind.TIME && cell.name().equals(Fields.CREATION_TIME)) {
                firstTime = Math.min(firstTime, cell.number());
                lastTime = Math.max(lastTime, cell.number());
            }
        }
        origins.add(rows++, source, line, position);
        if (rows == mostRows || bytes >= MOST_BYTES) {
            finish();
        }
    }

    private ColumnBuilder columnFor(Cell cell) {
        if (cell.index() >= columnOfCell.length) {
            columnOfCell = Arrays.copyOf(columnOfCell, 2 * cell.index());
        }
        ColumnBuilder column = columnOfCell[cell.index()];
        if (column == null) {
            column = new ColumnBuilder(cell.name());
            columnOfCell[cell.index()] = column;
        }
        return column;
    }

    @Override
    public void finish() {
        if (rows == 0) {
            return;
        }
        Map<String, EncodedColumn> columns = new HashMap<>();
        for (int index = 0; index < columnOfCell.length; index++) {
            ColumnBuilder column = columnOfCell[index];
            if (column == null || column.isEmpty()) {
                // Its buffers are kept only while the field keeps coming.
                columnOfCell[index] = null;
            } else {
                columns.put(column.name(), column.seal(rows));
            }
        }
        sealed.accept(new Segment(
                rows, columns, origins.seal(rows), lastTime == Times.NONE ? Times.NONE : firstTime, lastTime));
        rows = 0;
        bytes = 0;
        firstTime = Long.MAX_VALUE;
        lastTime = Times.NONE;
    }
}
