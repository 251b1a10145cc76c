package org.sal.storage.memory;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.engine.store.Appender;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.event.Stencil;

/** One thread's head: it takes events into plain columns, and seals them when there are enough. */
public final class SegmentBuilder implements Appender {
    /** Long records seal a head early, so that its memory is bounded whatever they hold. */
    private static final long MOST_TEXT_BYTES = 24 << 20;

    private final int mostRows;
    private final Consumer<SealedRows> sealed;
    private final Origins.Builder origins = new Origins.Builder();
    private @Nullable ColumnBuilder[] columnOfCell = new ColumnBuilder[64];
    private @Nullable StencilColumns[] ofStencil = {};
    private int rows;

    private long firstTime = Long.MAX_VALUE;
    private long lastTime = Times.NONE;

    public SegmentBuilder(int mostRows, Consumer<SealedRows> sealed) {
        this.mostRows = mostRows;
        this.sealed = sealed;
    }

    @Override
    public void add(Draft draft, String source, long line, int position) {
        for (int i = 0; i < draft.size(); i++) {
            Cell cell = draft.cell(i);
            if (cell.isPresent()) {
                columnFor(cell).add(rows, cell);
            }
        }
        if (draft.time().isPresent()) {
            noteTime(draft.time().number());
        }
        endRow(source, line, position);
    }

    @Override
    public void add(Stencil stencil, Draft draft, String source, long line, int position) {
        StencilColumns known = stencil.index() < ofStencil.length ? ofStencil[stencil.index()] : null;
        (known != null && known.stencil.equals(stencil) ? known : columnsFor(stencil)).add(rows);
        noteTime(stencil.time());
        endRow(source, line, position);
    }

    private StencilColumns columnsFor(Stencil stencil) {
        if (stencil.index() >= ofStencil.length) {
            ofStencil = Arrays.copyOf(ofStencil, 2 * stencil.index() + 1);
        }
        StencilColumns columns = new StencilColumns(stencil, this::columnFor);
        ofStencil[stencil.index()] = columns;
        return columns;
    }

    private void noteTime(long time) {
        firstTime = Math.min(firstTime, time);
        lastTime = Math.max(lastTime, time);
    }

    private void endRow(String source, long line, int position) {
        origins.add(rows++, source, line, position);
        if (rows == mostRows) {
            finish();
        }
    }

    @Override
    public Runnable endChunk() {
        long textBytes = 0;
        for (ColumnBuilder column : columnOfCell) {
            textBytes += column == null ? 0 : column.textBytes();
        }
        if (textBytes >= MOST_TEXT_BYTES) {
            finish();
        }
        return Appender.super.endChunk();
    }

    private ColumnBuilder columnFor(Cell cell) {
        ColumnBuilder column = cell.index() < columnOfCell.length ? columnOfCell[cell.index()] : null;
        return column != null ? column : newColumn(cell);
    }

    private ColumnBuilder newColumn(Cell cell) {
        if (cell.index() >= columnOfCell.length) {
            columnOfCell = Arrays.copyOf(columnOfCell, 2 * cell.index());
        }
        ColumnBuilder column = new ColumnBuilder(cell.name());
        columnOfCell[cell.index()] = column;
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
        sealed.accept(new SealedRows(
                rows, columns, origins.seal(), lastTime == Times.NONE ? Times.NONE : firstTime, lastTime));
        Arrays.fill(ofStencil, null);
        rows = 0;
        firstTime = Long.MAX_VALUE;
        lastTime = Times.NONE;
    }
}
