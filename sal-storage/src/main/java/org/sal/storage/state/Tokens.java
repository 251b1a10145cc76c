package org.sal.storage.state;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.engine.Conflict;
import org.sal.engine.NotFound;

/** The keys of programs. Only their hashes are kept. */
public final class Tokens {
    private final StateDatabase database;

    public record Token(String name, Role role, Instant created, String createdBy) {}

    public Tokens(StateDatabase database) {
        this.database = database;
    }

    public List<Token> all() {
        return database.list("SELECT * FROM tokens ORDER BY name", Tokens::read);
    }

    public Optional<Token> withSecret(String secret) {
        return database
                .list("SELECT * FROM tokens WHERE secret_hash = ?", Tokens::read, Secrets.hashOfToken(secret))
                .stream()
                .findFirst();
    }

    private static Token read(ResultSet row) throws SQLException {
        return new Token(
                row.getString("name"),
                Role.valueOf(row.getString("role")),
                Times.instant(row.getLong("created")),
                row.getString("created_by"));
    }

    /** Returns the secret, which cannot be had again. */
    public String add(@Nullable String name, Role role, String by) {
        String secret = Secrets.newToken();
        if (database.update(
                        "INSERT OR IGNORE INTO tokens VALUES (?, ?, ?, ?, ?)",
                        Secrets.checkedName(name),
                        role,
                        Secrets.hashOfToken(secret),
                        Times.micros(Instant.now()),
                        by)
                == 0) {
            throw new Conflict("there is a token '" + name + "' already.");
        }
        return secret;
    }

    public void revoke(String name) {
        if (database.update("DELETE FROM tokens WHERE name = ?", name) == 0) {
            throw new NotFound("there is no token '" + name + "'.");
        }
    }
}
