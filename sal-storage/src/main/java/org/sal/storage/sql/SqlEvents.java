package org.sal.storage.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sal.api.Batch;
import org.sal.api.Origin;
import org.sal.engine.store.StoredEvents;
import org.sal.storage.memory.MemoryStore;

/** {@code sal_events} as one open database transaction sees it. The events are loaded when they are first asked for. */
final class SqlEvents implements StoredEvents {
    private final Database database;
    private final Dialect dialect;
    private final Connection connection;
    private @Nullable MemoryStore memory;

    private SqlEvents(Database database, Dialect dialect, Connection connection) {
        this.database = database;
        this.dialect = dialect;
        this.connection = connection;
    }

    static SqlEvents open(Database database, Dialect dialect) {
        Connection connection = database.connectToSnapshot();
        SqlEvents events = null;
        try {
            // The first query fixes the snapshot.
            Schema.check(connection, database);
            events = new SqlEvents(database, dialect, connection);
            return events;
        } catch (SQLException failed) {
            throw database.cannot("read", failed);
        } finally {
            if (events == null) {
                Database.close(connection);
            }
        }
    }

    @Override
    public synchronized List<Batch> batches() {
        if (memory == null) {
            try {
                memory = Cursor.load(
                        connection,
                        "SELECT " + EventColumn.NAMES + " FROM sal_events",
                        new RowDecoder(dialect)::decode);
            } catch (SQLException failed) {
                throw database.cannot("read", failed);
            }
        }
        return memory.snapshot().batches();
    }

    @Override
    public synchronized Map<Origin, byte[]> rawRecords(Set<Origin> origins) {
        Map<Origin, byte[]> records = new HashMap<>();
        try (PreparedStatement query = connection.prepareStatement(
                "SELECT raw_record FROM sal_events WHERE origin_source = ? AND origin_line = ? AND origin_position = ? AND length(raw_record) > 0")) {
            for (Origin origin : origins) {
                query.setString(1, origin.source());
                query.setLong(2, origin.line());
                query.setInt(3, origin.position());
                try (ResultSet row = query.executeQuery()) {
                    if (row.next()) {
                        records.put(origin, row.getBytes(1));
                    }
                }
            }
            return records;
        } catch (SQLException failed) {
            throw database.cannot("read", failed);
        }
    }

    @Override
    public synchronized SortedMap<String, Long> countsBySource() {
        SortedMap<String, Long> counts = new TreeMap<>();
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(
                        "SELECT origin_source, count(*) FROM sal_events GROUP BY origin_source")) {
            while (row.next()) {
                counts.put(row.getString(1), row.getLong(2));
            }
            return counts;
        } catch (SQLException failed) {
            throw database.cannot("read", failed);
        }
    }

    @Override
    public synchronized long bytesInMemory() {
        return memory == null ? 0 : memory.bytesInMemory();
    }

    @Override
    public synchronized void close() {
        Database.close(connection);
    }
}
