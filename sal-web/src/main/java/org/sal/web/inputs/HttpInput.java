package org.sal.web.inputs;

import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.engine.Amounts;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.intake.Busy;
import org.sal.engine.intake.Intake;
import org.sal.engine.intake.Receipt;
import org.sal.engine.intake.Requests;
import org.sal.engine.intake.Upload;
import org.sal.engine.intake.UploadReport;
import org.sal.formats.Conventions;
import org.sal.formats.ReadOptions;
import org.sal.formats.pattern.PatternFile;
import org.sal.storage.state.Role;
import org.sal.web.Settings;
import org.sal.web.api.Problems;
import org.sal.web.security.Audit;
import org.sal.web.security.Caller;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Takes the events that sensors send, and the files that people import. */
@RestController
final class HttpInput {
    static final String KIND = "http";

    private final Intake intake;
    private final HttpSettings settings;
    private final Conventions conventions;
    private final long mostBytes;
    private final long mostImportBytes;
    private final Path spool;
    private final Requests requests;
    private final Admission admission;

    HttpInput(Intake intake, Settings all) throws IOException {
        this.intake = intake;
        settings = all.http();
        conventions = all.inputs().conventions();
        mostBytes = Amounts.size("http.size", settings.size());
        mostImportBytes = Amounts.size("http.import-size", settings.importSize());
        requests = new Requests(intake, mostBytes, settings.keys());
        admission = new Admission(settings.mostRequests());
        spool = all.serverFolder().resolve(".uploads");
        FileUtils.deleteDirectory(spool.toFile());
    }

    @Operation(summary = "Store events in any readable format, and answer once they are on the disk")
    @PostMapping("/api/v1/events")
    Receipt send(
            @ParameterObject ReadParameters read,
            @RequestHeader(name = "Idempotency-Key", required = false) @Nullable String key,
            HttpServletRequest request)
            throws IOException {
        return admitted(
                request,
                mostBytes,
                body -> requests.take(
                        KIND + ":" + Caller.current().name(),
                        key == null || key.isBlank() ? null : key,
                        body,
                        read.options(settings.timezone(), conventions)));
    }

    @Operation(summary = "Import a file that has a name, or else the files of a ZIP archive; no record is stored twice")
    @PostMapping("/api/v1/imports")
    UploadReport upload(
            @ParameterObject ReadParameters read,
            @RequestParam(required = false) @Nullable String name,
            @RequestParam(required = false) @Nullable Instant written,
            @RequestParam(defaultValue = "false") boolean redo,
            @RequestParam(defaultValue = "0") int threads,
            @RequestParam(defaultValue = "10") int rejections,
            HttpServletRequest request)
            throws IOException {
        return admitted(request, mostImportBytes, body -> {
            ReadOptions options = read.options(null, Conventions.NONE);
            Problems.within("rejections", rejections, Upload.MOST_REJECTIONS_LISTED);
            int cores = Workers.onAllCores().threads();
            Workers workers = new Workers(threads < 1 ? cores : Math.min(threads, cores));
            if (redo && !Caller.current().role().includes(Role.ADMINISTRATOR)) {
                IOUtils.consume(body);
                throw new ResponseStatusException(
                        HttpStatus.FORBIDDEN, "'redo' removes events, which only an administrator may do.");
            }
            try (Upload upload = new Upload(intake, spool, mostImportBytes)) {
                if (name == null) {
                    options = options.with(options.conventions().with(null, null, null, addArchive(upload, body)));
                } else {
                    upload.add(name, written == null ? Instant.now() : written, body);
                }
                UploadReport report =
                        upload.run(Caller.current().name(), options, redo, workers, rejections, Progress.NONE);
                Audit.note(Words.count(report.stored(), "event") + " from "
                        + Words.list(
                                report.files().stream()
                                        .map(UploadReport.Part::file)
                                        .toList(),
                                3));
                return report;
            }
        });
    }

    /** Returns the patterns that come with the files, if any. */
    private static @Nullable PatternFile addArchive(Upload upload, InputStream body) throws IOException {
        PatternFile patterns = null;
        boolean any = false;
        try (ZipInputStream archive = new ZipInputStream(new BufferedInputStream(body, 1 << 16))) {
            for (ZipEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                if (entry.getName().equals(Upload.PATTERNS)) {
                    if (!Caller.current().role().includes(Role.ADMINISTRATOR)) {
                        IOUtils.consume(body);
                        throw new ResponseStatusException(
                                HttpStatus.FORBIDDEN,
                                "patterns run on the server, so only an administrator may send them.");
                    }
                    patterns = PatternFile.read(Upload.PATTERNS, CloseShieldInputStream.wrap(archive));
                } else if (!entry.isDirectory()) {
                    FileTime written = entry.getLastModifiedTime();
                    upload.add(entry.getName(), written == null ? Instant.now() : written.toInstant(), archive);
                    any = true;
                }
            }
            IOUtils.consume(body);
        } catch (ZipException | EOFException | IllegalArgumentException broken) {
            throw new UsageException("nothing was stored: the ZIP archive is damaged (" + broken.getMessage() + ").");
        }
        if (!any) {
            throw new UsageException("the body is no ZIP archive with files; for a single file, give its 'name'.");
        }
        return patterns;
    }

    private <T> T admitted(HttpServletRequest request, long limit, Bodies.Reader<T> reader) throws IOException {
        String sender = Caller.current().name();
        return Bodies.read(request, limit, body -> {
            if (!admission.enter(sender)) {
                throw new Busy("the server is reading as many requests as it may; send this one again in a moment.");
            }
            try {
                return reader.read(body);
            } finally {
                admission.leave(sender);
            }
        });
    }
}
