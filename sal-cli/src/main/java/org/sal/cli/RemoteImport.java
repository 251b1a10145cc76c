package org.sal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.api.Words;
import org.sal.engine.FileErrors;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.imports.ImportReport;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.ReadReport;
import org.sal.engine.intake.Upload;
import org.sal.engine.intake.UploadReport;
import org.sal.formats.Conventions;
import org.sal.formats.ReadOptions;

/** Imports through the server that holds a data folder. The files travel as one ZIP archive, so that they are one import there too. */
final class RemoteImport {
    private final List<Input> inputs;
    private final ReadWarnings warnings;
    private final Progress progress;
    private final Map<Input, String> skipped = new HashMap<>();
    private final long totalBytes;
    private long sentBytes;

    RemoteImport(List<Input> inputs, ReadWarnings warnings, Progress progress) {
        this.inputs = inputs;
        this.warnings = warnings;
        this.progress = progress;
        totalBytes = inputs.stream().mapToLong(Input::bytes).sum();
    }

    IngestCommand.Outcome run(ServerClient server, ReadOptions options, boolean redo, Workers workers)
            throws IOException {
        Map<String, String> conventions = options.conventions().texts();
        String route = ServerClient.route(
                "imports",
                "format",
                options.format(),
                "timezone",
                options.zone(),
                "year",
                options.year() == 0 ? null : options.year(),
                "dateOrder",
                conventions.get(Conventions.DATE_ORDER),
                "encoding",
                conventions.get(Conventions.ENCODING),
                "fields",
                conventions.get(Conventions.FIELDS),
                "redo",
                redo,
                "threads",
                workers.threads(),
                "rejections",
                Math.min(warnings.wanted(), Upload.MOST_REJECTIONS_LISTED));
        UploadReport answer = new ObjectMapper()
                .treeToValue(
                        server.upload(route, out -> pack(out, conventions.get(Conventions.PATTERNS))),
                        UploadReport.class);
        for (UploadReport.Note note : answer.notes()) {
            Optional.ofNullable(note.warning()).ifPresent(warnings::warn);
            Optional.ofNullable(note.rejected()).ifPresent(warnings::rejected);
        }
        warnings.addUnlisted(answer.rejected() - warnings.rejections());
        // An archive has a part for each of its files.
        List<ImportReport.Line> lines = new ArrayList<>();
        answer.files().forEach(part -> lines.add(part.asLine()));
        for (int i = 0; i < inputs.size(); i++) {
            String cause = skipped.get(inputs.get(i));
            if (cause != null) {
                lines.add(
                        Math.min(i, lines.size()),
                        new UploadReport.Part(inputs.get(i).name(), null, List.of(), 0, 0, 0, cause).asLine());
            }
        }
        ReadReport reading =
                new ReadReport(lines.stream().map(ImportReport.Line::file).toList());
        return new IngestCommand.Outcome(new ImportReport(reading.requireEvents(), lines), answer.held());
    }

    private void pack(OutputStream out, @Nullable String patterns) throws IOException {
        ZipOutputStream archive = new ZipOutputStream(new BufferedOutputStream(out, 1 << 16));
        archive.setLevel(Deflater.NO_COMPRESSION);
        if (patterns != null) {
            archive.putNextEntry(new ZipEntry(Upload.PATTERNS));
            archive.write(patterns.getBytes(UTF_8));
        }
        for (Input input : inputs) {
            try (InputStream in = open(input)) {
                if (in != null) {
                    archive.putNextEntry(
                            new ZipEntry(input.name()).setLastModifiedTime(FileTime.from(input.written())));
                    copy(input, in, archive);
                }
            }
        }
        if (skipped.size() == inputs.size()) {
            throw new SalException("nothing could be read from these " + Words.count(inputs.size(), "file") + ".");
        }
        archive.finish();
        archive.flush();
    }

    private @Nullable InputStream open(Input input) {
        try {
            return input.open();
        } catch (IOException unreadable) {
            if (inputs.size() == 1) {
                throw FileErrors.cannot("read", input.name(), unreadable);
            }
            skipped.put(input, FileErrors.cause(unreadable) + ".");
            warnings.warn(input.name() + " is skipped: " + skipped.get(input));
            return null;
        }
    }

    private void copy(Input input, InputStream in, OutputStream out) throws IOException {
        byte[] buffer = new byte[1 << 16];
        for (int count = read(input, in, buffer); count > 0; count = read(input, in, buffer)) {
            out.write(buffer, 0, count);
            sentBytes += count;
            progress.report("Sending", sentBytes, totalBytes);
        }
    }

    private static int read(Input input, InputStream in, byte[] buffer) {
        try {
            return in.read(buffer);
        } catch (IOException failed) {
            throw FileErrors.cannot("read", input.name(), failed);
        }
    }
}
