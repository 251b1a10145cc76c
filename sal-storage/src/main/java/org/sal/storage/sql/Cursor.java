package org.sal.storage.sql;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.sal.engine.store.Appender;
import org.sal.formats.event.EventSink;
import org.sal.storage.memory.MemoryStore;

/** Streams a query's rows into memory's encoded segments, so that only one fetch of them is ever held as rows. */
final class Cursor {
    private static final int FETCHED_ROWS = 1000;

    /** Adds the current row to the sink, or reports why not. */
    interface RowReader {
        void read(ResultSet row, EventSink sink) throws SQLException;
    }

    private Cursor() {}

    static MemoryStore load(Connection connection, String query, RowReader reader) throws SQLException {
        MemoryStore memory = new MemoryStore();
        Appender appender = memory.appender();
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(FETCHED_ROWS);
            try (ResultSet row = statement.executeQuery(query)) {
                for (long count = 1; row.next(); count++) {
                    reader.read(row, appender);
                    if (count % FETCHED_ROWS == 0) {
                        appender.endChunk().run();
                    }
                }
            }
        }
        appender.endChunk().run();
        appender.finish();
        return memory;
    }
}
