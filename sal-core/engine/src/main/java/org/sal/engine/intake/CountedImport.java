package org.sal.engine.intake;

import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.sal.engine.imports.Oversight;
import org.sal.engine.store.Transaction;
import org.sal.formats.Rejection;

/** Books an import's commits to one of the server's sources, and keeps what it rejects. */
final class CountedImport implements Oversight {
    private final Intake intake;
    private final String source;
    private final LongConsumer reached;
    private final Predicate<Rejection> isNews;
    private Tally tally = new Tally();

    CountedImport(Intake intake, String source, LongConsumer reached, Predicate<Rejection> isNews) {
        this.intake = intake;
        this.source = source;
        this.reached = reached;
        this.isNews = isNews;
    }

    @Override
    public void reached(long bytes) {
        reached.accept(bytes);
    }

    @Override
    public synchronized void parsed(long stored, List<Rejection> rejections) {
        tally.addStored(stored);
        rejections.stream().filter(isNews).forEach(tally::add);
    }

    @Override
    public synchronized void commit(Transaction transaction) {
        intake.requireRoom();
        intake.commit(transaction, Map.of(source, tally));
        tally = new Tally();
    }
}
