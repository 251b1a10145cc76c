package org.sal.engine.imports;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.ingest.Ingest;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.ReadListener;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.Transaction;
import org.sal.formats.ReadOptions;

/**
 * Imports one file again and again as it grows, with the outcome of an {@link Importer}, and like one never beside another.
 * It compares the whole file with the store's imports once. After that it reads only what was added, for as long as the
 * file's start, the bytes before the bookmark and the import all stay as they were.
 */
public final class GrowingFile {
    private static final int GUARD_BYTES = 4096;
    private static final long BYTES_FOR_ONE_THREAD = 8 << 20;

    private final DurableStore store;
    private final ReadOptions options;
    private final ReadListener listener;
    private @Nullable Known known;

    private record Known(FileImport.Bookmark bookmark, long guard, ImportedFile file) {}

    public GrowingFile(DurableStore store, ReadOptions options, ReadListener listener) {
        this.store = store;
        this.options = options;
        this.listener = listener;
    }

    /** Whether the next reading can skip what is read. */
    public boolean hasBookmark() {
        return known != null;
    }

    /** Imports the records that are seen to end. Returns whether that was all of the file. */
    public boolean readWholeRecords(Input input, FileChannel file, Oversight oversight) throws IOException {
        FileImport reading = open(input, file, oversight);
        reading.expectMore();
        known = null;
        boolean undamaged = run(input, reading, oversight).isEmpty();
        Optional<FileImport.Bookmark> bookmark = reading.bookmark();
        Optional<ImportedFile> imported = ImportedFile.in(store, reading.name());
        if (undamaged && bookmark.isPresent() && imported.isPresent()) {
            known = new Known(bookmark.get(), guard(file, bookmark.get()), imported.get());
        }
        return undamaged && !reading.source().holdsBack();
    }

    /** Imports the last record too, which is replaced if it grows. Returns why the file ends early, if it does. */
    public Optional<String> readToTheEnd(Input input, FileChannel file, Oversight oversight) throws IOException {
        FileImport reading = open(input, file, oversight);
        Known before = known;
        known = null;
        Optional<String> damage = run(input, reading, oversight);
        if (before != null) {
            known = ImportedFile.in(store, reading.name())
                    .map(now -> new Known(before.bookmark(), before.guard(), now))
                    .orElse(null);
        }
        return damage;
    }

    private FileImport open(Input input, FileChannel file, Oversight oversight) throws IOException {
        if (known != null && stillHolds(known, input, file)) {
            return new FileImport(
                    input.name(),
                    new FileRange(file, known.bookmark().place().offset(), input.bytes()),
                    new FileImport.Plan(FileImport.Kind.CONTINUED, known.file()),
                    known.bookmark(),
                    oversight,
                    new WindowsRecords(store));
        }
        known = null;
        FileImport.Plan plan =
                new Importer(store, options, false, listener).plan(input, () -> new FileRange(file, 0, input.bytes()));
        return new FileImport(
                input.name(),
                new FileRange(file, 0, input.bytes()),
                requireNonNull(plan),
                null,
                oversight,
                new WindowsRecords(store));
    }

    private boolean stillHolds(Known earlier, Input input, FileChannel file) throws IOException {
        return input.bytes() >= earlier.bookmark().place().offset()
                && guard(file, earlier.bookmark()) == earlier.guard()
                && ImportedFile.in(store, earlier.file().name()).equals(Optional.of(earlier.file()));
    }

    private static long guard(FileChannel file, FileImport.Bookmark bookmark) throws IOException {
        long end = bookmark.place().offset();
        CRC32C checksum = new CRC32C();
        checksum.update(new FileRange(file, 0, Math.min(end, GUARD_BYTES)).readAllBytes());
        checksum.update(new FileRange(file, Math.max(0, end - GUARD_BYTES), end).readAllBytes());
        return checksum.getValue();
    }

    private Optional<String> run(Input input, FileImport reading, Oversight oversight) {
        Workers workers = input.bytes() - reading.source().offset() > BYTES_FOR_ONE_THREAD
                ? Workers.onAllCores()
                : new Workers(1);
        Ingest ingest = new Ingest(List.of(input), same -> reading, listener, Progress.NONE);
        try {
            while (ingest.hasMore()) {
                try (Transaction transaction = store.begin()) {
                    ingest.readRound(transaction::appender, workers, transaction::isFull);
                    reading.remember(transaction);
                    oversight.commit(transaction);
                }
            }
        } finally {
            IOUtils.closeQuietly(reading.source());
        }
        return reading.source().damage();
    }
}
