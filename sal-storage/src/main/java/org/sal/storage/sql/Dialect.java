package org.sal.storage.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.engine.store.StoreException;

/** What differs between the databases that can hold our tables. */
enum Dialect {
    POSTGRESQL("timestamptz", "jsonb", "bytea", "SELECT 1 WHERE to_regclass('sal_store') IS NOT NULL") {
        private static final String LOCK_NOT_AVAILABLE = "55P03";

        @Override
        void prepareWriter(Connection connection, Database database) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                try (ResultSet encoding = statement.executeQuery("SHOW server_encoding")) {
                    if (encoding.next() && !encoding.getString(1).equals("UTF8")) {
                        throw new SalException(database + " has the encoding " + encoding.getString(1)
                                + ", which cannot hold every event; use a database made with ENCODING 'UTF8'.");
                    }
                }
                statement.execute(
                        "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'");
                // The server frees a lock a moment after its owner has gone.
                statement.execute("SET LOCAL lock_timeout = '2s'");
                statement.execute("SELECT pg_advisory_lock(hashtext('sal_store'), hashtext(current_schema()))");
                connection.commit();
            } catch (SQLException failed) {
                if (LOCK_NOT_AVAILABLE.equals(failed.getSQLState())) {
                    throw new StoreException(
                            StoreException.Kind.IN_USE,
                            "another SAL is writing to " + database + "; try again when it is done.");
                }
                throw failed;
            }
        }

        @Override
        void setJson(PreparedStatement statement, int index, @Nullable String json) throws SQLException {
            statement.setObject(index, json, Types.OTHER);
        }

        @Override
        void setTime(PreparedStatement statement, int index, @Nullable Instant time) throws SQLException {
            statement.setObject(
                    index, time == null ? null : time.atOffset(ZoneOffset.UTC), Types.TIMESTAMP_WITH_TIMEZONE);
        }

        @Override
        @Nullable
        Instant time(ResultSet row, int index) throws SQLException {
            OffsetDateTime time = row.getObject(index, OffsetDateTime.class);
            return time == null ? null : time.toInstant();
        }
    },

    SQLITE("text", "text", "blob", "SELECT 1 FROM sqlite_master WHERE name = 'sal_store'") {
        /** Of one width, so that the text sorts as the times do. */
        private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                        "uuuu-MM-dd'T'HH:mm:ss.SSSSSSX", Locale.ROOT)
                .withZone(ZoneOffset.UTC);

        @Override
        void prepareWriter(Connection connection, Database database) throws SQLException {
            // Without this log, an open snapshot would hold up every commit. It cannot be set inside a transaction.
            connection.setAutoCommit(true);
            try (Statement statement = connection.createStatement()) {
                statement.execute("PRAGMA journal_mode = WAL");
                statement.execute("PRAGMA synchronous = FULL");
            }
            connection.setAutoCommit(false);
        }

        @Override
        void setJson(PreparedStatement statement, int index, @Nullable String json) throws SQLException {
            statement.setString(index, json);
        }

        @Override
        void setTime(PreparedStatement statement, int index, @Nullable Instant time) throws SQLException {
            statement.setString(index, time == null ? null : TIME.format(time));
        }

        @Override
        @Nullable
        Instant time(ResultSet row, int index) throws SQLException {
            String time = row.getString(index);
            return time == null ? null : Instant.parse(time);
        }
    };

    final String timeType;
    final String jsonType;
    final String bytesType;

    /** A query that has a row if our tables exist. */
    final String findOurTables;

    Dialect(String timeType, String jsonType, String bytesType, String findOurTables) {
        this.timeType = timeType;
        this.jsonType = jsonType;
        this.bytesType = bytesType;
        this.findOurTables = findOurTables;
    }

    static Dialect of(Connection connection, Database database) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        return switch (product) {
            case "PostgreSQL" -> POSTGRESQL;
            case "SQLite" -> SQLITE;
            default ->
                throw new SalException(
                        database + " is " + product
                                + ", and SAL keeps its own tables only in PostgreSQL and SQLite; --table reads a table of any database.");
        };
    }

    /** Makes the connection's commits durable, and keeps other writers out if the database can. */
    abstract void prepareWriter(Connection connection, Database database) throws SQLException;

    abstract void setJson(PreparedStatement statement, int index, @Nullable String json) throws SQLException;

    abstract void setTime(PreparedStatement statement, int index, @Nullable Instant time) throws SQLException;

    abstract @Nullable Instant time(ResultSet row, int index) throws SQLException;
}
