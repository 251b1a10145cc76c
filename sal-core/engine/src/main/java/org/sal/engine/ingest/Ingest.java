package org.sal.engine.ingest;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.engine.FileErrors;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.store.Appender;
import org.sal.engine.store.StoreException;
import org.sal.formats.ChunkParser;
import org.sal.formats.ChunkReport;
import org.sal.formats.ReadOptions;
import org.sal.formats.Source;
import org.sal.formats.bytes.Archive;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.bytes.ChunkCutter;
import org.sal.formats.event.FieldNames;

/**
 * One reading of some inputs. Threads take turns at cutting the next chunk from the current input, and each parses its
 * own chunks into its own appender, so one large file uses every core.
 */
public final class Ingest {
    private static final long MOST_NANOS_SPINNING = 100_000;

    private final InputQueue inputs;
    private final List<Input> opened = new ArrayList<>();
    private final Reading.Opener opener;
    private final ReadListener listener;
    private final Progress progress;
    private final long totalBytes;
    private final FieldNames fieldNames = new FieldNames();
    private final Map<Integer, ChunkParser> parsers = new ConcurrentHashMap<>();
    private final InOrder inOrder = new InOrder();
    private final List<Account> accounts = new ArrayList<>();
    private @Nullable Open current;

    private volatile boolean roundIsOver;
    private volatile boolean cutting;

    private record Open(Reading reading, Account account) {}

    private record Turn(Open input, long ticket) {}

    public Ingest(List<Input> inputs, ReadOptions options, ReadListener listener, Progress progress) {
        this(
                InputQueue.unpacking(inputs),
                input -> new WholeReading(input.name(), input.open(), input.written(), options, ChunkCutter.Tap.NONE),
                listener,
                progress);
    }

    /** The opener gets the inputs as they are, also archives. */
    public Ingest(List<Input> inputs, Reading.Opener opener, ReadListener listener, Progress progress) {
        this(InputQueue.asGiven(inputs), opener, listener, progress);
    }

    public Ingest(InputQueue inputs, Reading.Opener opener, ReadListener listener, Progress progress) {
        this.inputs = inputs;
        this.opener = opener;
        this.listener = listener;
        this.progress = progress;
        totalBytes = inputs.totalBytes();
    }

    /** Reads everything. Throws a {@link SalException} if no event at all could be read. */
    public ReadReport into(Supplier<Appender> appenders, Workers workers) {
        try {
            readRound(appenders, workers, () -> false);
        } finally {
            closeInput();
        }
        return report().requireEvents();
    }

    /** Reads on until there is enough. Every chunk that was cut is then parsed, and the appenders are finished. */
    public void readRound(Supplier<Appender> appenders, Workers workers, BooleanSupplier enough) {
        roundIsOver = false;
        workers.forEach(
                workers.threads(),
                worker -> work(
                        parsers.computeIfAbsent(worker, unseen -> new ChunkParser(fieldNames)),
                        appenders.get(),
                        enough));
    }

    public synchronized boolean hasMore() {
        return current != null || inputs.hasMore();
    }

    /** The input of each line of the report. */
    public List<Input> opened() {
        return opened;
    }

    public ReadReport report() {
        return new ReadReport(accounts.stream().map(Account::report).toList());
    }

    private void work(ChunkParser parser, Appender appender, BooleanSupplier enough) {
        try {
            Chunk chunk = new Chunk();
            for (Turn turn = takeTurn(chunk, enough); turn != null; turn = takeTurn(chunk, enough)) {
                ChunkReport report = turn.input().reading().parse(parser, chunk, appender);
                Runnable delivery = appender.endChunk();
                Account account = turn.input().account();
                inOrder.run(turn.ticket(), () -> {
                    account.add(report);
                    delivery.run();
                });
            }
        } finally {
            roundIsOver = true;
        }
        appender.finish();
    }

    private @Nullable Turn takeTurn(Chunk chunk, BooleanSupplier enough) {
        // Cutting a chunk of a plain file takes less time than going to sleep and being woken.
        for (long start = System.nanoTime(); cutting && System.nanoTime() - start < MOST_NANOS_SPINNING; ) {
            Thread.onSpinWait();
        }
        synchronized (this) {
            cutting = true;
            try {
                return cutNext(chunk, enough);
            } finally {
                cutting = false;
            }
        }
    }

    private @Nullable Turn cutNext(Chunk chunk, BooleanSupplier enough) {
        while (!roundIsOver && hasMore() && !enough.getAsBoolean()) {
            Open input = current;
            if (input == null) {
                openNext();
            } else if (cut(input.reading().source(), chunk)) {
                progress.report("Reading", inputs.bytesRead(input.reading().bytesRead()), totalBytes);
                return new Turn(input, inOrder.ticket());
            } else {
                input.reading().ended();
                input.reading()
                        .source()
                        .damage()
                        .ifPresent(cause -> inOrder.run(
                                inOrder.ticket(), () -> input.account().endedEarly(cause)));
                closeCurrent();
            }
        }
        return null;
    }

    private static boolean cut(Source source, Chunk chunk) {
        try {
            return source.next(chunk);
        } catch (IOException failure) {
            throw FileErrors.cannot("read", source.name(), failure);
        }
    }

    private void openNext() {
        Input input = null;
        try {
            input = inputs.peek();
            if (input == null) {
                return;
            }
            Reading reading = opener.open(input);
            if (reading == null) {
                roundIsOver = true;
                return;
            }
            current = new Open(reading, book(input));
        } catch (StoreException notTheInputsFault) {
            throw notTheInputsFault;
        } catch (IOException | SalException unreadable) {
            String name = unreadable instanceof Archive.Broken broken ? broken.archive() : inputs.givenName();
            skip(input == null ? new Input(name, null, 0, Instant.EPOCH) : input, unreadable);
        }
    }

    private void skip(Input input, Exception unreadable) {
        String cause = unreadable instanceof Archive.Broken
                ? unreadable.getMessage() + "."
                : unreadable instanceof IOException io
                        ? FileErrors.cause(io) + "."
                        : String.valueOf(unreadable.getMessage());
        boolean partlyRead =
                !opened.isEmpty() && opened.get(opened.size() - 1).name().startsWith(input.name() + "/");
        if (inputs.isAlone(input) && !partlyRead) {
            throw new SalException("cannot read " + input.name() + ": " + cause, unreadable);
        }
        Account account = book(input);
        inOrder.run(inOrder.ticket(), () -> account.skipped(partlyRead, cause));
    }

    private Account book(Input input) {
        Account account = new Account(input.name(), listener);
        inputs.remove();
        opened.add(input);
        accounts.add(account);
        return account;
    }

    /** Closes the input that is open, if any. */
    public synchronized void closeInput() {
        closeCurrent();
        inputs.close();
    }

    private void closeCurrent() {
        if (current != null) {
            IOUtils.closeQuietly(current.reading().source());
            current = null;
        }
    }
}
