package org.sal.storage.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.Semaphore;
import org.sal.engine.store.StoreException;
import org.sal.engine.store.Transaction;

/**
 * The one connection that writes, lent to one transaction at a time.
 *
 * <p>Each transaction first counts itself in {@code sal_store}, and only if the count is the one that we last saw. So
 * even without the database's lock, nothing is written on the strength of marks that another writer has since changed.
 */
final class SqlWriter {
    private final Database database;
    private final Dialect dialect;
    private final Connection connection;
    private final Semaphore turn = new Semaphore(1, true);
    private long commits;

    SqlWriter(Database database, Dialect dialect, Connection connection, long commits) {
        this.database = database;
        this.dialect = dialect;
        this.connection = connection;
        this.commits = commits;
    }

    Transaction begin() {
        turn.acquireUninterruptibly();
        Transaction transaction = null;
        try (PreparedStatement count =
                connection.prepareStatement("UPDATE sal_store SET commits = commits + 1 WHERE commits = ?")) {
            count.setLong(1, commits);
            if (count.executeUpdate() == 0) {
                throw new StoreException(
                        StoreException.Kind.IN_USE,
                        "another SAL has written to " + database + " meanwhile; run the command again.");
            }
            transaction = new SqlTransaction(database, dialect, connection, commits + 1, this::end);
            return transaction;
        } catch (SQLException failed) {
            throw database.cannot("write to", failed);
        } finally {
            if (transaction == null) {
                end(false);
            }
        }
    }

    private void end(boolean committed) {
        try {
            if (committed) {
                commits++;
            } else {
                connection.rollback();
            }
        } catch (SQLException lost) {
            // What could not be undone must not join the next transaction.
            close();
        } finally {
            turn.release();
        }
    }

    void close() {
        Database.close(connection);
    }
}
