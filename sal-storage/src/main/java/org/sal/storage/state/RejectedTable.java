package org.sal.storage.state;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.engine.intake.RejectedRecords;
import org.sal.formats.Rejection;

/** The latest records that a server's inputs could not read. */
public final class RejectedTable implements RejectedRecords {
    public static final int MOST = 10_000;

    private final StateDatabase database;

    /** {@code file} and {@code line} are the origin that its event would have had. */
    public record Entry(long id, Instant time, String source, String file, long line, String reason, String text) {}

    public RejectedTable(StateDatabase database) {
        this.database = database;
    }

    @Override
    public void keep(Map<String, ? extends Collection<Rejection>> bySource) {
        long now = Times.micros(Instant.now());
        database.atomically(() -> {
            bySource.forEach((source, rejections) -> {
                for (Rejection bad : rejections) {
                    database.update(
                            "INSERT INTO rejected (time, source, file, line, reason, text) VALUES (?, ?, ?, ?, ?, ?)",
                            now,
                            source,
                            bad.file(),
                            bad.line(),
                            bad.reason(),
                            bad.text());
                }
                database.update(
                        "DELETE FROM rejected WHERE source = ?1 AND id <= (SELECT id FROM rejected WHERE source = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)",
                        source,
                        MOST_OF_A_SOURCE);
            });
            database.update(
                    "DELETE FROM rejected WHERE id <= (SELECT id FROM rejected ORDER BY id DESC LIMIT 1 OFFSET ?)",
                    MOST);
        });
    }

    /** Newest first, of one source or of all. */
    public List<Entry> list(@Nullable String source, long beforeId, int limit) {
        return database.list(
                "SELECT id, time, source, file, line, reason, text FROM rejected WHERE (?1 IS NULL OR source = ?1) AND id < ?2 ORDER BY id DESC LIMIT ?3",
                row -> new Entry(
                        row.getLong(1),
                        Times.instant(row.getLong(2)),
                        row.getString(3),
                        row.getString(4),
                        row.getLong(5),
                        row.getString(6),
                        row.getString(7)),
                source,
                beforeId,
                limit);
    }
}
