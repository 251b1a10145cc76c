package org.sal.engine.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.api.Words;
import org.sal.engine.FileErrors;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.store.Appender;
import org.sal.formats.ChunkParser;
import org.sal.formats.ChunkReport;
import org.sal.formats.ReadOptions;
import org.sal.formats.Source;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.event.FieldNames;

/**
 * One reading of some inputs. Threads take turns at cutting the next chunk from the current input, and each parses its
 * own chunks into its own appender, so one large file uses every core.
 */
public final class Ingest {
    private final List<Input> inputs;
    private final ReadOptions options;
    private final ReadListener listener;
    private final Progress progress;
    private final long totalBytes;
    private final FieldNames fieldNames = new FieldNames();
    private final InOrder inOrder = new InOrder();
    private final List<Account> accounts = new ArrayList<>();

    private @Nullable Open current;
    private long bytesOfClosedInputs;
    private volatile boolean failed;

    private record Open(Source source, BoundedInputStream counted, Account account) {}

    private record Turn(Open input, long ticket) {}

    public Ingest(List<Input> inputs, ReadOptions options, ReadListener listener, Progress progress) {
        this.inputs = inputs;
        this.options = options;
        this.listener = listener;
        this.progress = progress;
        totalBytes = inputs.stream().mapToLong(Input::bytes).sum();
    }

    /** Reads everything. Throws a {@link SalException} if no event at all could be read. */
    public ReadReport into(Supplier<Appender> appenders, Workers workers) {
        try {
            workers.forEach(workers.threads(), worker -> work(appenders.get()));
        } finally {
            closeCurrent();
        }
        ReadReport report =
                new ReadReport(accounts.stream().map(Account::report).toList());
        if (report.events() == 0) {
            String where = inputs.size() == 1 ? inputs.get(0).name() : "these " + Words.count(inputs.size(), "file");
            boolean empty = report.rejected() == 0 && report.incompleteFiles() == 0;
            throw new SalException((empty ? "there are no events in " : "nothing could be read from ") + where + ".");
        }
        return report;
    }

    private void work(Appender appender) {
        boolean finished = false;
        try {
            Chunk chunk = new Chunk();
            ChunkParser parser = new ChunkParser(options, fieldNames);
            for (Turn turn = takeTurn(chunk); turn != null; turn = takeTurn(chunk)) {
                ChunkReport report = parser.parse(turn.input().source(), chunk, appender);
                Runnable delivery = appender.endChunk();
                Account account = turn.input().account();
                inOrder.run(turn.ticket(), () -> {
                    account.add(report);
                    delivery.run();
                });
            }
            appender.finish();
            finished = true;
        } finally {
            if (!finished) {
                failed = true;
            }
        }
    }

    private synchronized @Nullable Turn takeTurn(Chunk chunk) {
        while (!failed && (current != null || accounts.size() < inputs.size())) {
            Open input = current;
            if (input == null) {
                openNext();
            } else if (cut(input, chunk)) {
                progress.report("Reading", bytesOfClosedInputs + input.counted().getCount(), totalBytes);
                return new Turn(input, inOrder.ticket());
            } else {
                input.source()
                        .damage()
                        .ifPresent(cause -> inOrder.run(
                                inOrder.ticket(), () -> input.account().endedEarly(cause)));
                closeCurrent();
            }
        }
        return null;
    }

    private static boolean cut(Open input, Chunk chunk) {
        try {
            return input.source().next(chunk);
        } catch (IOException failure) {
            throw FileErrors.cannot("read", input.source().name(), failure);
        }
    }

    private void openNext() {
        Input input = inputs.get(accounts.size());
        Account account = new Account(input.name(), listener);
        accounts.add(account);
        InputStream raw = InputStream.nullInputStream();
        try {
            raw = input.open();
            BoundedInputStream counted =
                    BoundedInputStream.builder().setInputStream(raw).get();
            current = new Open(new Source(input.name(), counted, input.written(), options), counted, account);
        } catch (IOException | SalException unreadable) {
            org.apache.commons.io.IOUtils.closeQuietly(raw);
            String cause = unreadable instanceof IOException io
                    ? FileErrors.cause(io) + "."
                    : String.valueOf(unreadable.getMessage());
            if (inputs.size() == 1) {
                throw new SalException("cannot read " + input.name() + ": " + cause, unreadable);
            }
            bytesOfClosedInputs += input.bytes();
            inOrder.run(inOrder.ticket(), () -> account.skipped(cause));
        }
    }

    private synchronized void closeCurrent() {
        if (current != null) {
            bytesOfClosedInputs += current.counted().getCount();
            org.apache.commons.io.IOUtils.closeQuietly(current.source());
            current = null;
        }
    }
}
