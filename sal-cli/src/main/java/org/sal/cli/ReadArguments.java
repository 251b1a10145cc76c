package org.sal.cli;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.sal.engine.Workers;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.ingest.ReadReport;
import org.sal.formats.Conventions;
import org.sal.formats.InputFormat;
import org.sal.formats.ReadOptions;
import org.sal.formats.Spelling;
import org.sal.storage.sql.JdbcUrl;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of every command that reads events. */
final class ReadArguments {
    @Parameters(paramLabel = "PATH", arity = "0..*", description = "A file, a folder, or - for standard input.")
    List<String> paths = List.of();

    @Option(names = "--format", paramLabel = "FORMAT", description = "Overrides detection: ${COMPLETION-CANDIDATES}.")
    InputFormat format = InputFormat.AUTO;

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            description = "The zone of times that name none, such as Europe/Berlin or +02:00. Default: UTC.")
    @Nullable
    String zone;

    @Option(
            names = "--year",
            paramLabel = "YEAR",
            description =
                    "The year in which a file starts, if its dates give none. Default: inferred from when it was written.")
    @Nullable
    Integer year;

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            description = "How a date such as 03/09/2026 is read: dmy, mdy or ymd.")
    @Nullable
    String dateOrder;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The code page of text that is not Unicode. Default: windows-1252.")
    @Nullable
    String encoding;

    @Option(
            names = "--fields",
            paramLabel = "FIELD=NAME,...",
            description = "What a CSV or JSON log calls SAL's fields, such as source_address=Client.")
    @Nullable
    String fields;

    @Option(names = "--patterns", paramLabel = "FILE", description = "Patterns that describe other line formats.")
    @Nullable
    String patterns;

    @Option(names = "--strict", description = "Exit with 1 if any record or file could not be read.")
    boolean strict;

    @Option(
            names = "--rejected",
            paramLabel = "FILE",
            description = "Write the records that could not be read, as CSV.")
    @Nullable
    Path rejected;

    @Option(names = "--threads", paramLabel = "N", description = "How many threads work. Default: one per core.")
    @Nullable
    Integer threads;

    @Option(
            names = "--plain-parsers",
            hidden = true,
            description = "Leave all parsing to the libraries, for benchmarks.")
    boolean plainParsers;

    ReadOptions options() {
        if (year != null && (year < 1970 || year > 9999)) {
            throw new UsageException("--year must be from 1970 to 9999, not " + year + ".");
        }
        return new ReadOptions(
                format,
                zoneNamed(zone),
                year == null ? 0 : year,
                !plainParsers,
                Conventions.NONE.with(
                        dateOrder, encoding, fields, patterns == null ? null : Inputs.patterns(patterns)));
    }

    List<Input> inputs() {
        if (paths.isEmpty()) {
            throw new UsageException("a PATH is missing: name a file, a folder, or - for standard input.");
        }
        if (paths.stream().anyMatch(JdbcUrl::isOne)) {
            throw new UsageException("a JDBC URL is not a PATH; give it to --data.");
        }
        return Inputs.of(paths);
    }

    static @Nullable ZoneId zoneNamed(@Nullable String zone) {
        try {
            return zone == null ? null : ZoneId.of(zone);
        } catch (DateTimeException unknown) {
            throw new UsageException(
                    "--timezone must be a zone such as Europe/Berlin or an offset such as +02:00, not '" + zone + "'."
                            + Spelling.suggestion(String.valueOf(zone), ZoneId.getAvailableZoneIds()));
        }
    }

    Workers workers() {
        if (threads != null && (threads < 1 || threads > 1024)) {
            throw new UsageException("--threads must be from 1 to 1,024, not " + threads + ".");
        }
        return threads == null ? Workers.onAllCores() : new Workers(threads);
    }

    /** The exit code of a command whose work is otherwise done. */
    int status(ReadReport report) {
        if (!strict || (report.rejected() == 0 && report.incompleteFiles() == 0)) {
            return 0;
        }
        Terminal.tell("not everything could be read, and --strict is set.");
        return Sal.FAILED;
    }
}
