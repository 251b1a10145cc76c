package org.sal.storage.sql;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;
import org.sal.engine.store.StoreException;

/** Our three tables, and their version. */
final class Schema {
    private static final int VERSION = 1;

    private Schema() {}

    static boolean exists(Connection connection, Dialect dialect) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet found = statement.executeQuery(dialect.findOurTables)) {
            return found.next();
        }
    }

    static void create(Connection connection, Dialect dialect) throws SQLException {
        String fields = EventColumn.ALL.stream()
                .map(column -> column.definition(dialect))
                .collect(Collectors.joining(", "));
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE sal_store (schema_version integer NOT NULL, commits bigint NOT NULL)");
            statement.execute("INSERT INTO sal_store VALUES (" + VERSION + ", 0)");
            statement.execute("CREATE TABLE sal_marks (name %1$s PRIMARY KEY, content %1$s NOT NULL)"
                    .formatted(dialect.bytesType));
            statement.execute("CREATE TABLE sal_events (" + fields
                    + ", origin_source text NOT NULL, origin_line bigint NOT NULL, origin_position integer NOT NULL"
                    + ", raw_record " + dialect.bytesType + ", commit_number bigint)");
            statement.execute("CREATE INDEX sal_events_origin ON sal_events (origin_source, origin_line)");
        }
    }

    /** Refuses tables of another version. Returns how many transactions have changed them. */
    static long check(Connection connection, Database database) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT * FROM sal_store")) {
            int version = row.next() ? row.getInt("schema_version") : 0;
            if (version > VERSION) {
                throw new StoreException(
                        StoreException.Kind.NEWER,
                        database + " was written by a newer SAL: its tables have version " + version
                                + ", and this one knows " + VERSION + "; upgrade SAL.");
            }
            if (version < VERSION) {
                throw new StoreException(
                        StoreException.Kind.DAMAGED,
                        "the table sal_store in " + database
                                + " is damaged: it gives no version; restore it from a backup.");
            }
            return row.getLong("commits");
        }
    }
}
