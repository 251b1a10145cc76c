package org.sal.storage.state;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.api.Words;

/** Who changed what, or tried to. Nothing removes an entry. */
public final class AuditTrail {
    private static final int LONGEST_TEXT = 1000;

    private final StateDatabase database;

    /** {@code status} is that of the HTTP answer. */
    public record Entry(
            long id,
            Instant time,
            String who,
            String address,
            String action,
            int status,
            @Nullable String detail) {}

    public AuditTrail(StateDatabase database) {
        this.database = database;
    }

    public void add(String who, String address, String action, int status, @Nullable String detail) {
        database.update(
                "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                Times.micros(Instant.now()),
                Words.shorten(who, LONGEST_TEXT),
                address,
                Words.shorten(action, LONGEST_TEXT),
                status,
                detail == null ? null : Words.shorten(detail, LONGEST_TEXT));
    }

    /** The newest first. */
    public List<Entry> before(long id, int most) {
        return database.list(
                "SELECT * FROM audit WHERE id < ? ORDER BY id DESC LIMIT ?",
                row -> new Entry(
                        row.getLong("id"),
                        Times.instant(row.getLong("time")),
                        row.getString("who"),
                        row.getString("address"),
                        row.getString("action"),
                        row.getInt("status"),
                        row.getString("detail")),
                id,
                most);
    }
}
