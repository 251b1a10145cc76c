package org.sal.storage.state;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.sal.api.Times;
import org.sal.engine.live.Suppression;
import org.sal.engine.live.Suppressions;

/** Suppressions in SQLite. */
public final class StoredSuppressions implements Suppressions.Store {
    private final StateDatabase database;

    public StoredSuppressions(StateDatabase database) {
        this.database = database;
    }

    @Override
    public List<Suppression> all() {
        return database.list("SELECT * FROM suppressions ORDER BY id", StoredSuppressions::read);
    }

    private static Suppression read(ResultSet row) throws SQLException {
        return new Suppression(
                row.getLong("id"),
                row.getString("query"),
                row.getLong("since"),
                row.getLong("until"),
                row.getString("reason"),
                Times.instant(row.getLong("created")),
                row.getString("created_by"),
                row.getString("undone_by"));
    }

    @Override
    public Suppression add(Suppression next) {
        return database.list(
                        "INSERT INTO suppressions VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL) RETURNING *",
                        StoredSuppressions::read,
                        next.query(),
                        next.since(),
                        next.until(),
                        next.reason(),
                        Times.micros(next.created()),
                        next.createdBy())
                .get(0);
    }

    @Override
    public boolean undo(long id, String by) {
        return database.update("UPDATE suppressions SET undone_by = ? WHERE id = ? AND undone_by IS NULL", by, id) > 0;
    }
}
