package org.sal.engine.intake;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.sal.engine.store.Appender;
import org.sal.engine.store.Transaction;
import org.sal.formats.ChunkParser;
import org.sal.formats.ChunkReport;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.event.EventSink;

/** Records that are stored together or not at all, with marks that say how far their senders have come. For one thread. */
final class Delivery implements AutoCloseable {
    private final Intake intake;
    private final Transaction transaction;
    private final Map<String, Tally> tallies = new HashMap<>();
    private Parsers.Kit kit;
    private Appender appender;

    Delivery(Intake intake) {
        this.intake = intake;
        transaction = intake.store().begin();
        kit = intake.parsers().take();
        appender = transaction.appender();
    }

    Chunk chunk() {
        return kit.chunk();
    }

    Tally tally(String source) {
        return tallies.computeIfAbsent(source, unseen -> new Tally());
    }

    /** Parses the chunk into the store. */
    ChunkReport add(String source, BiFunction<ChunkParser, EventSink, ChunkReport> parsing) {
        ChunkReport report = parsing.apply(kit.parser(), appender);
        appender.endChunk().run();
        Tally tally = tally(source);
        tally.addStored(report.events());
        report.rejections().forEach(tally::add);
        return report;
    }

    /** To be called between records that have nothing to do with each other, while the chunk is not in use. */
    void renewWornParser() {
        if (kit.isWorn()) {
            // An appender knows columns by the numbers that its parser gave them.
            appender.finish();
            appender = transaction.appender();
            kit = intake.parsers().take();
        }
    }

    void mark(String key, byte[] value) {
        transaction.mark(key, value);
    }

    void commit() {
        appender.finish();
        intake.commit(transaction, tallies);
    }

    @Override
    public void close() {
        transaction.close();
        intake.parsers().giveBack(kit);
    }
}
