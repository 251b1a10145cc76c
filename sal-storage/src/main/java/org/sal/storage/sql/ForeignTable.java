package org.sal.storage.sql;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sal.api.Batch;
import org.sal.api.Origin;
import org.sal.api.SalException;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.engine.ingest.ReadListener;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.StoredEvents;
import org.sal.engine.store.Transaction;
import org.sal.formats.time.TimeReader;
import org.sal.storage.memory.MemoryStore;

/** Someone else's table or view, which is only ever read. Each snapshot reads it anew, in one query. */
public final class ForeignTable implements DurableStore {
    private final Database database;
    private final String table;
    private final ColumnMapping mapping;
    private final @Nullable ZoneId zone;
    private final ReadListener listener;

    /** Times without a zone are read in {@code zone}, or with a warning in UTC. */
    public ForeignTable(
            Database database, String table, ColumnMapping mapping, @Nullable ZoneId zone, ReadListener listener) {
        this.database = database;
        this.table = table;
        this.mapping = mapping;
        this.zone = zone;
        this.listener = listener;
    }

    @Override
    public Transaction begin() {
        throw new UsageException("SAL only reads a table that is not its own; leave out --table to write to its own in "
                + database + ".");
    }

    @Override
    public StoredEvents events() {
        Connection connection = database.connectToSnapshot();
        try {
            TableName name = TableName.find(connection, database, table);
            String query = "SELECT * FROM " + name.inSql(connection);
            ForeignRows rows = new ForeignRows(
                    name.toString(),
                    columnsOf(query, connection),
                    mapping,
                    Objects.requireNonNullElse(zone, ZoneOffset.UTC),
                    listener);
            if (!rows.hasOurNames()) {
                listener.warn(
                        name
                                + ": no column has one of our names, so its rows are no alerts; --mapping says which column is which.");
            }
            ForeignColumn key = rows.key();
            MemoryStore memory = Cursor.load(
                    connection,
                    key == null ? query : query + " ORDER BY " + TableName.quote(key.name(), connection),
                    rows::read);
            Loaded events = new Loaded(name.toString(), memory.snapshot().batches(), memory.bytesInMemory());
            report(events, rows);
            return events;
        } catch (SQLException failed) {
            throw database.cannot("read " + table + " in", failed);
        } finally {
            Database.close(connection);
        }
    }

    private void report(Loaded events, ForeignRows rows) {
        if (rows.rejected() > 0 && events.size() == 0) {
            throw new SalException(
                    "no row of " + events.source + " could be read; check the columns that give its time and its key.");
        }
        if (rows.rejected() > 0) {
            listener.warn(events.source + ": left out " + Words.number(rows.rejected()) + " of "
                    + Words.count(rows.rejected() + events.size(), "row") + ".");
        }
        if (rows.guesses().contains(TimeReader.Guess.ZONE) && zone == null) {
            listener.warn(events.source + ": its times name no zone and are read as UTC; --timezone sets another.");
        }
        if (rows.guesses().contains(TimeReader.Guess.SMALL_EPOCH)) {
            listener.warn(events.source + ": some times are small numbers, read as seconds since 1970.");
        }
    }

    private static List<ForeignColumn> columnsOf(String query, Connection connection) throws SQLException {
        // In SQLite, any column may hold any kind of value.
        boolean typesBind = !connection.getMetaData().getDatabaseProductName().equals("SQLite");
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery(query + " WHERE 1 = 0")) {
            return ForeignColumn.allOf(none.getMetaData(), typesBind);
        }
    }

    @Override
    public SortedMap<String, byte[]> marks(String prefix) {
        return Collections.emptySortedMap();
    }

    @Override
    public void close() {}

    private record Loaded(String source, List<Batch> batches, long bytesInMemory) implements StoredEvents {
        /** A row was never a record in a file. */
        @Override
        public Map<Origin, byte[]> rawRecords(Set<Origin> origins) {
            return Map.of();
        }

        @Override
        public SortedMap<String, Long> countsBySource() {
            return new TreeMap<>(Map.of(source, size()));
        }

        @Override
        public void close() {}
    }
}
