package org.sal.engine.intake;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.engine.FileErrors;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.imports.ImportReport;
import org.sal.engine.imports.Importer;
import org.sal.engine.imports.Imports;
import org.sal.engine.imports.Oversight;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.ReadListener;
import org.sal.engine.store.StoreException;
import org.sal.formats.ReadOptions;
import org.sal.formats.Rejection;

/** Files on their way to an import. They wait on the disk until all have come, so a slow sender holds up no other import. */
public final class Upload implements Closeable {
    public static final String KIND = "import";
    /** The name under which a pattern file travels with the files that it describes. */
    public static final String PATTERNS = ".sal-patterns.yaml";

    public static final int MOST_REJECTIONS_LISTED = 100_000;

    private static final long MOST_CHARACTERS_LISTED = 32 << 20;
    private static final int MOST_FILES = 100_000;
    private static final int LONGEST_NAME = 4096;
    private static final long BYTES_BETWEEN_CHECKS = 8 << 20;

    private final Intake intake;
    private final Path folder;
    private final long mostBytes;
    private final List<Input> inputs = new ArrayList<>();
    private long bytes;

    /** {@code mostBytes} holds for all files as they come, and for each as it is unpacked. */
    public Upload(Intake intake, Path spool, long mostBytes) {
        this.intake = intake;
        this.mostBytes = mostBytes;
        try {
            folder = Files.createTempDirectory(Files.createDirectories(spool), "upload-");
        } catch (IOException failed) {
            throw cannotKeep(spool, failed);
        }
    }

    /** {@code written} dates the records that give no year. */
    public void add(String name, Instant written, InputStream content) throws IOException {
        if (name.isBlank() || name.length() > LONGEST_NAME) {
            throw new UsageException(
                    "a file's name must have from 1 to " + Words.number(LONGEST_NAME) + " characters.");
        }
        if (inputs.size() == MOST_FILES) {
            throw new UsageException("an upload may hold " + Words.number(MOST_FILES) + " files at most.");
        }
        Path file = folder.resolve(Integer.toString(inputs.size()));
        long before = bytes;
        byte[] buffer = new byte[1 << 16];
        try (OutputStream out = Files.newOutputStream(file)) {
            for (long nextCheck = bytes; ; ) {
                int count = content.readNBytes(buffer, 0, buffer.length);
                if (count == 0) {
                    break;
                }
                if (bytes >= nextCheck) {
                    intake.requireRoom();
                    nextCheck += BYTES_BETWEEN_CHECKS;
                }
                bytes += count;
                requireWithinLimit("the upload", bytes);
                write(out, buffer, count);
            }
        }
        inputs.add(new Input(name, file, bytes - before, written));
    }

    private void write(OutputStream out, byte[] buffer, int count) {
        try {
            out.write(buffer, 0, count);
        } catch (IOException failed) {
            throw cannotKeep(folder, failed);
        }
    }

    private static StoreException cannotKeep(Path folder, IOException failed) {
        return new StoreException(
                StoreException.Kind.OTHER, "cannot write to " + folder + ": " + FileErrors.cause(failed) + ".", failed);
    }

    private void requireWithinLimit(String what, long size) {
        if (size > mostBytes) {
            throw new TooLarge(what, mostBytes);
        }
    }

    /** The files that have come. */
    public List<Input> inputs() {
        return List.copyOf(inputs);
    }

    /** Waits for its turn, and imports the files as {@link Importer} does. */
    public UploadReport run(
            String sender,
            ReadOptions options,
            boolean redo,
            Workers workers,
            int rejectionsListed,
            Progress progress) {
        String source = KIND + ":" + sender;
        Notes notes = new Notes(rejectionsListed);
        Oversight oversight = new CountedImport(
                intake, source, reached -> requireWithinLimit("an unpacked file", reached), bad -> true);
        return intake.betweenImports(() -> {
            ImportReport report = new Importer(intake.store(), options, redo, notes, oversight)
                    .runEvenIfEmpty(inputs, workers, progress);
            intake.sources().count(source, Sources.Outcome.DUPLICATE, report.duplicate());
            return UploadReport.of(report, Imports.held(intake.store()), notes.all);
        });
    }

    @Override
    public void close() throws IOException {
        PathUtils.deleteDirectory(folder);
    }

    private static final class Notes implements ReadListener {
        final List<UploadReport.Note> all = new ArrayList<>();
        private int rejectionsLeft;
        private long charactersLeft = MOST_CHARACTERS_LISTED;

        Notes(int rejections) {
            rejectionsLeft = rejections;
        }

        @Override
        public void warn(String sentence) {
            all.add(new UploadReport.Note(sentence, null));
        }

        @Override
        public void rejected(Rejection rejection) {
            if (rejectionsLeft > 0 && charactersLeft > 0) {
                rejectionsLeft--;
                charactersLeft -= rejection.text().length() + rejection.file().length();
                all.add(new UploadReport.Note(null, rejection));
            }
        }
    }
}
