package org.sal.storage.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.sal.engine.Conflict;
import org.sal.engine.NotFound;
import org.sal.formats.Spelling;
import org.springframework.security.crypto.bcrypt.BCrypt;

/** The people who may log in. One of them is always an administrator. */
public final class Users {
    public static final String FIRST = "admin";
    private static final int SHORTEST_PASSWORD = 12;
    /** As far as bcrypt reads. */
    private static final int LONGEST_PASSWORD_BYTES = 72;

    private final StateDatabase database;

    /** A password that is {@code oneTime} serves only to choose another. */
    public record User(String name, Role role, String passwordHash, boolean oneTime) {}

    public Users(StateDatabase database) {
        this.database = database;
    }

    public List<User> all() {
        return database.list("SELECT * FROM users ORDER BY name", Users::read);
    }

    public Optional<User> named(String name) {
        return database.list("SELECT * FROM users WHERE name = ?", Users::read, name).stream()
                .findFirst();
    }

    private static User read(ResultSet row) throws SQLException {
        return new User(
                row.getString("name"),
                Role.valueOf(row.getString("role")),
                row.getString("password_hash"),
                row.getBoolean("one_time"));
    }

    /** Returns the one-time password. */
    public String add(@Nullable String name, Role role) {
        String password = Secrets.newPassword();
        if (database.update(
                        "INSERT OR IGNORE INTO users VALUES (?, ?, ?, 1)",
                        Secrets.checkedName(name),
                        forPerson(role),
                        hash(password))
                == 0) {
            throw new Conflict("there is a user '" + name + "' already.");
        }
        return password;
    }

    /** Returns a new one-time password. */
    public String reset(String name) {
        String password = Secrets.newPassword();
        change(name, "UPDATE users SET password_hash = ?, one_time = 1 WHERE name = ?", hash(password), name);
        return password;
    }

    public void setPassword(String name, String password) {
        requireGood("a password", password);
        change(name, "UPDATE users SET password_hash = ?, one_time = 0 WHERE name = ?", hash(password), name);
    }

    public static void requireGood(String what, String password) {
        if (password.length() < SHORTEST_PASSWORD || password.getBytes(UTF_8).length > LONGEST_PASSWORD_BYTES) {
            throw new UsageException(what + " must have at least " + SHORTEST_PASSWORD + " characters, and at most "
                    + LONGEST_PASSWORD_BYTES + " bytes.");
        }
    }

    public void setRole(String name, Role role) {
        change(name, "UPDATE users SET role = ? WHERE name = ?", forPerson(role), name);
    }

    public void remove(String name) {
        change(name, "DELETE FROM users WHERE name = ?", name);
    }

    private void change(String name, String sql, Object... values) {
        database.atomically(() -> {
            if (database.update(sql, values) == 0) {
                throw new NotFound("there is no user '" + name + "'."
                        + Spelling.suggestion(
                                name, all().stream().map(User::name).toList()));
            }
            if (all().stream().noneMatch(user -> user.role == Role.ADMINISTRATOR)) {
                throw new Conflict(name + " is the last administrator; make another one first.");
            }
        });
    }

    private static Role forPerson(Role role) {
        if (role == Role.INGEST) {
            throw new UsageException(
                    "the role ingest is for tokens; a user is a viewer, an analyst or an administrator.");
        }
        return role;
    }

    private static String hash(String password) {
        return BCrypt.hashpw(password, BCrypt.gensalt());
    }

    public static boolean hasPassword(User user, String password) {
        return BCrypt.checkpw(password, user.passwordHash);
    }
}
