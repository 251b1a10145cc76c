package org.sal.storage.state;

import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.engine.live.Webhook;

/** The webhook's target and messages in SQLite. */
public final class StoredOutbox implements Webhook.Outbox {
    private final StateDatabase database;

    public StoredOutbox(StateDatabase database) {
        this.database = database;
    }

    @Override
    public Optional<Webhook.Target> target() {
        return database
                .list(
                        "SELECT * FROM webhook",
                        row -> new Webhook.Target(
                                URI.create(row.getString("url")), row.getDouble("score"), row.getString("secret")))
                .stream()
                .findFirst();
    }

    @Override
    public void setTarget(Webhook.@Nullable Target target) {
        database.atomically(() -> {
            database.update("DELETE FROM webhook");
            if (target == null) {
                database.update("DELETE FROM announcements");
            } else {
                database.update(
                        "INSERT INTO webhook VALUES (?, ?, ?)",
                        target.url().toString(),
                        target.score(),
                        target.secret());
                database.update("UPDATE announcements SET due = 0, attempts = 0");
            }
        });
    }

    @Override
    public List<Webhook.Waiting> dueBy(Instant time, int most) {
        return database.list(
                "SELECT * FROM announcements WHERE due <= ? ORDER BY due, rowid LIMIT ?",
                row -> new Webhook.Waiting(row.getString("incident"), row.getString("body"), row.getInt("attempts")),
                Times.micros(time),
                most);
    }

    @Override
    public long waiting() {
        return database.list("SELECT count(*) FROM announcements", row -> row.getLong(1))
                .get(0);
    }

    @Override
    public void arrived(String incident) {
        database.update("DELETE FROM announcements WHERE incident = ?", incident);
    }

    @Override
    public void failed(String incident, Instant nextTry) {
        database.update(
                "UPDATE announcements SET attempts = attempts + 1, due = ? WHERE incident = ?",
                Times.micros(nextTry),
                incident);
    }
}
