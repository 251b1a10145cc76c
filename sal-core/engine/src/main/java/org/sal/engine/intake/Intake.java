package org.sal.engine.intake;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.Transaction;
import org.sal.formats.Rejection;

/** What all of a server's inputs share: the store, the count of each source, and the rejected records. */
public final class Intake {
    private final DurableStore store;
    private final RejectedRecords rejected;
    private final Sources sources;
    private final Runnable requireRoom;
    private final LineNumbers lineNumbers;
    private final Parsers parsers = new Parsers();
    private final Lock importing = new ReentrantLock(true);

    /** {@code requireRoom} throws a {@link StoreException} while the disk is too full for more. */
    public Intake(DurableStore store, RejectedRecords rejected, Sources sources, Runnable requireRoom) {
        this.store = store;
        this.rejected = rejected;
        this.sources = sources;
        this.requireRoom = requireRoom;
        lineNumbers = new LineNumbers(store);
    }

    public Sources sources() {
        return sources;
    }

    /** Runs work that changes or removes imports, while no upload and no followed file is being imported. */
    public <T> T betweenImports(Supplier<T> work) {
        importing.lock();
        try {
            return work.get();
        } finally {
            importing.unlock();
        }
    }

    DurableStore store() {
        return store;
    }

    Parsers parsers() {
        return parsers;
    }

    LineNumbers lineNumbers() {
        return lineNumbers;
    }

    /** Throws a {@link StoreException} while the disk is too full for more. */
    public void requireRoom() {
        requireRoom.run();
    }

    Delivery begin() {
        requireRoom();
        return new Delivery(this);
    }

    /** Rejected records go first: a crash in between may keep one twice, but loses none. */
    void commit(Transaction transaction, Map<String, Tally> tallies) {

        Map<String, Collection<Rejection>> rejections = new HashMap<>();
        tallies.forEach((source, tally) -> rejections.put(source, tally.latest()));
        rejections.values().removeIf(Collection::isEmpty);
        if (!rejections.isEmpty()) {
            rejected.keep(rejections);
        }
        transaction.commit();
        tallies.forEach((source, tally) -> {
            sources.count(source, Sources.Outcome.STORED, tally.stored());
            sources.count(source, Sources.Outcome.REJECTED, tally.rejected());
        });
    }
}
