package org.sal.storage.state;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.sal.api.Times;
import org.sal.engine.JsonFiles;
import org.sal.engine.live.Case;
import org.sal.engine.live.CaseStore;
import org.sal.engine.live.Portrait;
import org.sal.engine.live.Triage;
import org.sal.engine.live.Verdict;
import org.sqlite.SQLiteErrorCode;

/** Cases in SQLite. */
public final class StoredCases implements CaseStore {
    private final StateDatabase database;

    public StoredCases(StateDatabase database) {
        this.database = database;
    }

    @Override
    public List<Case> cases() {
        return database.list(
                "SELECT * FROM incidents",
                row -> new Case(
                        row.getString("id"),
                        row.getLong("serial"),
                        new Triage(
                                Triage.Status.valueOf(row.getString("status")),
                                row.getString("verdict"),
                                row.getString("assignee"),
                                row.getLong("version"),
                                row.getLong("events_when_closed")),
                        row.getBoolean("announced"),
                        row.getLong("pinned_events"),
                        portraitIn(row)));
    }

    private static Portrait portraitIn(ResultSet row) throws SQLException {
        try {
            return Portrait.read(row.getBytes("portrait"));
        } catch (IOException damaged) {
            throw new SQLException("an incident cannot be read", null, SQLiteErrorCode.SQLITE_CORRUPT.code, damaged);
        }
    }

    @Override
    public List<Entry> history(String id) {
        return database.list(
                "SELECT * FROM history WHERE incident = ? ORDER BY time, id",
                row -> new Entry(
                        Times.instant(row.getLong("time")),
                        row.getString("who"),
                        row.getString("kind"),
                        row.getString("text")),
                id);
    }

    @Override
    public Optional<String> redirectOf(String id) {
        return database.list("SELECT target FROM redirects WHERE id = ?", row -> row.getString(1), id).stream()
                .findFirst();
    }

    @Override
    public void atomically(Runnable work) {
        database.atomically(work);
    }

    @Override
    public void put(Case incident) {
        Triage triage = incident.triage();
        database.update(
                "INSERT OR REPLACE INTO incidents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                incident.id(),
                incident.serial(),
                triage.status(),
                triage.verdict(),
                triage.assignee(),
                triage.version(),
                triage.eventsWhenClosed(),
                incident.announced(),
                incident.pinnedEvents(),
                incident.portrait().toBytes());
    }

    @Override
    public void remove(String id) {
        database.update("DELETE FROM incidents WHERE id = ?", id);
        database.update("DELETE FROM history WHERE incident = ?", id);
    }

    @Override
    public void record(String id, Entry entry) {
        database.update(
                "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?)",
                id,
                Times.micros(entry.time()),
                entry.who(),
                entry.kind(),
                entry.text());
    }

    /** Parts that split and merge again have entries in common. */
    @Override
    public void copyHistory(String from, String to) {
        database.update("""
                INSERT INTO history SELECT NULL, ?2, * FROM (
                  SELECT time, who, kind, text FROM history WHERE incident = ?1
                  EXCEPT SELECT time, who, kind, text FROM history WHERE incident = ?2)""", from, to);
    }

    @Override
    public void redirect(String id, String target) {
        database.update("UPDATE redirects SET target = ? WHERE target = ?", target, id);
        database.update("INSERT OR REPLACE INTO redirects VALUES (?, ?)", id, target);
    }

    @Override
    public List<Verdict> verdicts() {
        return database.list(
                "SELECT json FROM verdicts ORDER BY incident", row -> JsonFiles.parse(row.getString(1), Verdict.class));
    }

    @Override
    public void putVerdict(Verdict verdict) {
        database.update("INSERT OR REPLACE INTO verdicts VALUES (?, ?)", verdict.incident(), JsonFiles.text(verdict));
    }

    @Override
    public void removeVerdict(String incident) {
        database.update("DELETE FROM verdicts WHERE incident = ?", incident);
    }

    @Override
    public void announce(String id, String body) {
        database.update("INSERT OR REPLACE INTO announcements VALUES (?, ?, 0, 0)", id, body);
    }
}
