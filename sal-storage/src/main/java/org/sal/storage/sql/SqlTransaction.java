package org.sal.storage.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sal.api.Origin;
import org.sal.api.SalException;
import org.sal.engine.store.Appender;
import org.sal.engine.store.Transaction;
import org.sal.formats.event.Draft;

/** One database transaction. Threads encode their rows side by side, and take turns at sending them. */
final class SqlTransaction implements Transaction {
    private static final int BATCH_ROWS = 1024;
    private static final int BATCH_BYTES = 4 << 20;
    private static final int FULL_ROWS = 250_000;
    private static final String INSERT = "INSERT INTO sal_events (" + EventColumn.NAMES
            + ", raw_record, commit_number) VALUES (" + "?, ".repeat(EventColumn.ALL.size()) + "?, ?, ?, ?, ?)";

    private final Database database;
    private final Dialect dialect;
    private final Connection connection;
    private final long number;
    private final Consumer<Boolean> ended;
    private final AtomicLong rows = new AtomicLong();
    private @Nullable SalException failure;
    private boolean open = true;

    private interface Step {
        void run() throws SQLException;
    }

    /** {@code ended} hears once whether it was committed. */
    SqlTransaction(Database database, Dialect dialect, Connection connection, long number, Consumer<Boolean> ended) {
        this.database = database;
        this.dialect = dialect;
        this.connection = connection;
        this.number = number;
        this.ended = ended;
    }

    @Override
    public Appender appender() {
        return new Batcher();
    }

    @Override
    public boolean isFull() {
        return rows.get() >= FULL_ROWS;
    }

    @Override
    public void mark(String key, byte @Nullable [] value) {
        update("DELETE FROM sal_marks WHERE name = ?", List.of(key.getBytes(UTF_8)));
        if (value != null) {
            update("INSERT INTO sal_marks VALUES (?, ?)", List.of(key.getBytes(UTF_8), value));
        }
    }

    @Override
    public void removeFrom(Origin first) {
        update(
                "DELETE FROM sal_events WHERE origin_source = ? AND (origin_line, origin_position) >= (?, ?) AND commit_number IS DISTINCT FROM ?",
                List.of(first.source(), first.line(), first.position(), number));
    }

    private void update(String sql, List<Object> values) {
        run(() -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                for (int i = 0; i < values.size(); i++) {
                    statement.setObject(i + 1, values.get(i));
                }
                statement.executeUpdate();
            }
        });
    }

    @Override
    public synchronized void commit() {
        run(connection::commit);
        open = false;
        ended.accept(true);
    }

    @Override
    public synchronized void close() {
        if (open) {
            open = false;
            ended.accept(false);
        }
    }

    /** After one failure every step fails alike, so a part is never committed, and each thread names the true cause. */
    private synchronized void run(Step step) {
        if (!open) {
            throw new IllegalStateException("the transaction has ended");
        }
        try {
            if (failure == null) {
                step.run();
            }
        } catch (SQLException failed) {
            failure = database.cannot("write to", failed);
        }
        if (failure != null) {
            throw failure;
        }
    }

    private final class Batcher implements Appender {
        private final RowEncoder encoder = new RowEncoder();
        private final List<@Nullable Object[]> fields = new ArrayList<>();
        private final List<Origin> origins = new ArrayList<>();
        private final List<byte[]> records = new ArrayList<>();
        private long bytes;

        @Override
        public void add(Draft draft, String source, long line, int position) {
            fields.add(encoder.encode(draft));
            origins.add(new Origin(source, line, position));
            records.add(Arrays.copyOfRange(draft.rawBytes(), draft.rawFrom(), draft.rawTo()));
            bytes += draft.rawTo() - draft.rawFrom();
            if (fields.size() == BATCH_ROWS || bytes >= BATCH_BYTES) {
                finish();
            }
        }

        @Override
        public void finish() {
            if (!fields.isEmpty()) {
                run(this::send);
            }
            rows.addAndGet(fields.size());
            fields.clear();
            origins.clear();
            records.clear();
            bytes = 0;
        }

        private void send() throws SQLException {
            try (PreparedStatement insert = connection.prepareStatement(INSERT)) {
                for (int row = 0; row < fields.size(); row++) {
                    int index = 0;
                    for (Object value : fields.get(row)) {
                        bind(insert, EventColumn.ALL.get(index).type(), ++index, value);
                    }
                    insert.setString(++index, origins.get(row).source());
                    insert.setLong(++index, origins.get(row).line());
                    insert.setInt(++index, origins.get(row).position());
                    insert.setBytes(++index, records.get(row));
                    insert.setLong(++index, number);
                    insert.addBatch();
                }
                insert.executeBatch();
            }
        }

        private void bind(PreparedStatement insert, EventColumn.Type type, int index, @Nullable Object value)
                throws SQLException {
            switch (type) {
                case TIME -> dialect.setTime(insert, index, (Instant) value);
                case JSON -> dialect.setJson(insert, index, (String) value);
                case PORT -> insert.setObject(index, value, Types.INTEGER);
                case TEXT, ID -> insert.setString(index, (String) value);
            }
        }
    }
}
