package org.sal.engine.imports;

import java.util.List;
import org.sal.engine.store.Transaction;
import org.sal.formats.Rejection;

/** Follows an import as it goes. Whatever it throws ends the import, whose earlier commits stay. */
public interface Oversight {
    Oversight NONE = new Oversight() {};

    /** So many bytes of the current file's content, unpacked, have been taken. */
    default void reached(long bytes) {}

    /** From any thread: what a chunk adds to the next commit, without what the store knew already. */
    default void parsed(long stored, List<Rejection> rejections) {}

    default void commit(Transaction transaction) {
        transaction.commit();
    }
}
