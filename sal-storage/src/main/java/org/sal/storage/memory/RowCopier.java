package org.sal.storage.memory;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Fields;
import org.sal.api.Origin;
import org.sal.engine.store.Appender;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;

/** Copies the events of any batch, one by one, into a head. */
public final class RowCopier {
    private final Batch batch;
    private final Draft draft;
    private final Map<Cell, Column> columns = new LinkedHashMap<>();

    /** All that goes into one head must pass through one draft. */
    public RowCopier(Batch batch, Draft draft) {
        this.batch = batch;
        this.draft = draft;
        batch.fields()
                .forEach(field -> columns.put(
                        Fields.STANDARD.contains(field) ? draft.standard(field) : draft.given(field),
                        batch.column(field)));
    }

    public void copy(int row, Appender head) {
        draft.clear();
        columns.forEach((cell, column) -> Optional.ofNullable(column.at(row)).ifPresent(cell::set));
        Origin origin = batch.origin(row);
        head.add(draft, origin.source(), origin.line(), origin.position());
    }
}
