package org.sal.formats.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sal.api.Fields;
import org.sal.api.Value;
import org.sal.formats.EventWriter;
import org.sal.formats.event.EventSpool;

/**
 * Writes events as Parquet, with a column for every standard field and for every other that any event has. The types are
 * known only at the end, so events wait in a temporary file.
 */
public final class ParquetEventWriter implements EventWriter {
    private final OutputStream out;
    private final Map<String, TypeSurvey> custom = new LinkedHashMap<>();
    private final Map<String, ParquetColumn> standard = new LinkedHashMap<>();
    private final EventSpool spool = new EventSpool();

    public ParquetEventWriter(OutputStream out) throws IOException {
        this.out = out;
        Fields.STANDARD.forEach(name -> standard.put(name, ParquetColumn.standard(name)));
    }

    @Override
    public void write(Map<String, Value> event) throws IOException {
        event.forEach((name, value) -> {
            if (!standard.containsKey(name)) {
                custom.computeIfAbsent(name, first -> new TypeSurvey()).add(value);
            }
        });
        spool.add(event);
    }

    @Override
    public void close() throws IOException {
        List<ParquetColumn> columns = new ArrayList<>(standard.values());
        custom.forEach((name, survey) -> columns.add(survey.column(name)));
        try (spool) {
            RowGroupWriter file = new RowGroupWriter(out, columns);
            spool.replay(file::write);
            file.finish();
        }
        out.flush();
    }
}
