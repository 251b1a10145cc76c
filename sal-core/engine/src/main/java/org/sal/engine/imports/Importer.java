package org.sal.engine.imports;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.ingest.Ingest;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.InputQueue;
import org.sal.engine.ingest.ReadListener;
import org.sal.engine.ingest.ReadReport;
import org.sal.engine.ingest.Reading;
import org.sal.engine.ingest.WholeReading;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.StoredEvents;
import org.sal.engine.store.Transaction;
import org.sal.formats.Content;
import org.sal.formats.Conventions;
import org.sal.formats.InputFormat;
import org.sal.formats.ReadOptions;
import org.sal.formats.Source;
import org.sal.formats.bytes.ChunkCutter;

/**
 * One import of some inputs into a store. It reads in rounds, and commits each round's events with how far each file has
 * come, so a second run adds exactly what an interrupted one did not. Only one may run on a store at a time.
 */
public final class Importer {
    /** How the sources of a server's other inputs are named. */
    private static final Pattern NOT_A_FILE = Pattern.compile("(http|syslog|kafka):");

    private final DurableStore store;
    private final Oversight oversight;
    private final ReadOptions options;
    private final boolean redo;
    private final ReadListener listener;
    private final Map<String, ImportedFile> known;
    private final Set<String> names;
    private final WindowsRecords windowsRecords;
    private final Map<Input, FileImport> started = new HashMap<>();
    private final Set<String> redone = new HashSet<>();
    private final Map<String, FileImport> uncommitted = new LinkedHashMap<>();
    private final Map<Input, Rereadable> lookedAt = new HashMap<>();
    private @Nullable FileImport current;

    /** With {@code redo}, a file's events replace those of its earlier import. */
    public Importer(DurableStore store, ReadOptions options, boolean redo, ReadListener listener) {
        this(store, options, redo, listener, Oversight.NONE);
    }

    public Importer(DurableStore store, ReadOptions options, boolean redo, ReadListener listener, Oversight oversight) {
        this.store = store;
        this.oversight = oversight;
        this.options = options;
        this.redo = redo;
        this.listener = listener;
        windowsRecords = new WindowsRecords(store);
        known = ImportedFile.allIn(store);
        names = new HashSet<>(known.keySet());
        try (StoredEvents events = store.events()) {
            names.addAll(events.countsBySource().keySet());
        }
    }

    /** Throws a {@link SalException} if no event at all could be read. */
    public ImportReport run(List<Input> inputs, Workers workers, Progress progress) {
        ImportReport report = runEvenIfEmpty(inputs, workers, progress);
        report.reading().requireEvents();
        return report;
    }

    public ImportReport runEvenIfEmpty(List<Input> inputs, Workers workers, Progress progress) {
        Ingest ingest = new Ingest(InputQueue.unpacking(inputs), this::open, listener, progress);
        try {
            while (ingest.hasMore()) {
                try (Transaction transaction = store.begin()) {
                    ingest.readRound(transaction::appender, workers, transaction::isFull);
                    commit(transaction);
                }
            }
        } finally {
            ingest.closeInput();
            lookedAt.values().forEach(IOUtils::closeQuietly);
        }
        ReadReport reading = ingest.report();
        List<ImportReport.Line> lines = new ArrayList<>();
        for (int i = 0; i < reading.files().size(); i++) {
            FileImport file = started.get(ingest.opened().get(i));
            lines.add(new ImportReport.Line(
                    reading.files().get(i), file == null ? null : file.name(), file == null ? 0 : file.stored()));
        }
        return new ImportReport(reading, lines);
    }

    private void commit(Transaction transaction) {
        for (FileImport file : uncommitted.values()) {
            file.remember(transaction).ifPresent(now -> known.put(now.name(), now));
        }
        oversight.commit(transaction);
        uncommitted.clear();
        if (current != null) {
            uncommitted.put(current.name(), current);
        }
    }

    private @Nullable Reading open(Input input) throws IOException {

        current = null;
        Rereadable bytes = lookedAt.computeIfAbsent(input, Rereadable::new);
        FileImport.Plan plan = plan(input, bytes::look);
        if (plan == null) {
            return null;
        }
        FileImport file = new FileImport(input.name(), bytes.open(), plan, null, oversight, windowsRecords);
        started.put(input, file);
        uncommitted.put(file.name(), file);
        current = file;
        return file;
    }

    /** Null if the file must wait for the next round. {@code bytes} gives it from its start each time. */
    FileImport.@Nullable Plan plan(Input input, IOSupplier<InputStream> bytes) throws IOException {
        Map<String, ImportedFile> all = new HashMap<>(known);
        uncommitted.forEach((name, file) -> all.put(name, file.soFar()));
        all.values().removeIf(file -> file.content().length() == 0);
        Likeness likeness = new Likeness(null, List.of(), 0);
        if (!all.isEmpty()) {
            try (Content content = new Content(bytes.get(), options.format())) {
                likeness = Likeness.of(content.bytes(), all.values());
            }
        }
        // What this round has read cannot be compared with or replaced until it is in the store.
        if (likeness.related().anyMatch(file -> uncommitted.containsKey(file.name()))) {
            return null;
        }
        return plan(input, bytes, likeness);
    }

    private FileImport.Plan plan(Input input, IOSupplier<InputStream> bytes, Likeness likeness) throws IOException {
        for (ImportedFile longer : likeness.longer()) {
            if (isOlderCopy(input, bytes, likeness, longer)) {
                if (redo && !redone.contains(longer.name())) {
                    listener.warn(input.name() + " is only the beginning of the import " + longer.name()
                            + ", so it cannot redo it.");
                }
                return new FileImport.Plan(FileImport.Kind.OLDER_COPY, longer);
            }
        }
        ImportedFile earlier = likeness.continued();
        if (earlier == null) {
            String name = unusedName((NOT_A_FILE.matcher(input.name()).lookingAt() ? "./" : "") + input.name());
            redone.add(name);
            return new FileImport.Plan(FileImport.Kind.NEW, unread(name, input));
        }
        if (redo && redone.add(earlier.name())) {
            return new FileImport.Plan(FileImport.Kind.REDONE, unread(earlier.name(), input));
        }
        if (!options.conventions().equals(Conventions.NONE)
                && !options.conventions().equals(earlier.options().conventions())) {
            listener.warn(
                    input.name()
                            + " was first imported with another date order, encoding, fields or patterns, which still hold; --redo replaces that import.");
        } else if (contradict(earlier.options())) {
            listener.warn(
                    input.name()
                            + " was first imported with another format, zone or year, which still holds; --redo replaces that import.");
        }
        return new FileImport.Plan(FileImport.Kind.CONTINUED, earlier);
    }

    private boolean isOlderCopy(Input input, IOSupplier<InputStream> bytes, Likeness likeness, ImportedFile longer)
            throws IOException {
        try (Source source = new WholeReading(
                        input.name(), bytes.get(), longer.written(), longer.options(), ChunkCutter.Tap.NONE)
                .source()) {
            return OlderCopy.test(source, likeness.agreedBytes(), longer, store);
        }
    }

    private boolean contradict(ReadOptions earlier) {
        return (options.format() != InputFormat.AUTO && options.format() != earlier.format())
                || (options.zone() != null
                        && !options.zone()
                                .normalized()
                                .equals(Objects.requireNonNullElse(earlier.zone(), ZoneOffset.UTC)
                                        .normalized()))
                || (options.year() != 0 && options.year() != earlier.year());
    }

    private ImportedFile unread(String name, Input input) {
        return new ImportedFile(
                name, Instant.now(), input.written(), options, new Fingerprint(0, "", List.of(), ""), 0, 0, true);
    }

    private String unusedName(String path) {
        String name = path;
        for (int number = 2; !names.add(name); number++) {
            name = path + "#" + number;
        }
        return name;
    }
}
