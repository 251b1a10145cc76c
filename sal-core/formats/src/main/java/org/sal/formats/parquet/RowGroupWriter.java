package org.sal.formats.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;
import org.sal.api.Value;

/** Writes a Parquet file of known columns, and holds one row group in memory at a time. */
final class RowGroupWriter {
    /** DuckDB's own size: it reads each group on one thread. */
    private static final int GROUP_ROWS = 122_880;

    private static final long GROUP_BYTES = 16 << 20;
    private static final int CHECKED_EVERY = 16;
    private static final int LONGEST_STATISTIC = 64;

    private final ParquetProperties properties = ParquetProperties.builder()
            .withMinRowCountForPageSizeCheck(CHECKED_EVERY)
            .withMaxRowCountForPageSizeCheck(CHECKED_EVERY)
            .build();
    private final List<ParquetColumn> columns;
    private final MessageType schema;
    private final ParquetFileWriter file;
    private @Nullable Group group;

    RowGroupWriter(OutputStream out, List<ParquetColumn> columns) throws IOException {
        this.columns = columns;
        schema = new MessageType(
                "event", columns.stream().map(ParquetColumn::type).toList());
        file = new ParquetFileWriter(
                new StreamAsFile(out),
                schema,
                ParquetFileWriter.Mode.CREATE,
                GROUP_BYTES,
                0,
                LONGEST_STATISTIC,
                LONGEST_STATISTIC,
                true);
        file.start();
    }

    void write(Map<String, Value> event) throws IOException {
        if (group == null) {
            group = new Group();
        }
        group.add(event);
        if (group.isFull()) {
            group.flush();
            group = null;
        }
    }

    void finish() throws IOException {
        if (group != null) {
            group.flush();
        }
        file.end(Map.of());
    }

    private final class Group {
        private final ColumnChunkPageWriteStore pages = ColumnChunkPageWriteStore.builder()
                .withCompressorProvider(column -> new ZstdPages())
                .withSchema(schema)
                .withAllocator(properties.getAllocator())
                .withColumnIndexTruncateLength(LONGEST_STATISTIC)
                .withPageWriteChecksumEnabled(true)
                .build();
        private final ColumnWriteStore store = properties.newColumnWriteStore(schema, pages, pages);
        private final List<ColumnWriter> writers =
                schema.getColumns().stream().map(store::getColumnWriter).toList();
        private int rows;

        void add(Map<String, Value> event) throws IOException {
            for (int i = 0; i < columns.size(); i++) {
                columns.get(i).write(event.get(columns.get(i).name()), writers.get(i));
            }
            store.endRecord();
            rows++;
        }

        boolean isFull() {
            return rows == GROUP_ROWS || (rows % CHECKED_EVERY == 0 && store.getBufferedSize() >= GROUP_BYTES);
        }

        void flush() throws IOException {
            file.startBlock(rows);
            store.flush();
            pages.flushToFileWriter(file);
            file.endBlock();
            store.close();
            pages.close();
        }
    }
}
