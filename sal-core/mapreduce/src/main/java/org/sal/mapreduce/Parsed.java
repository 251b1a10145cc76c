package org.sal.mapreduce;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.engine.ingest.ReadReport;
import org.sal.formats.time.YearTracker;

/** What a mapper made of its pieces. */
record Parsed(List<Read> files, List<Placed> batches, Part part) implements Serializable {
    /** A date that gave no year, as {@link YearTracker} counts days, and the year that it got. */
    record Dated(int day, int year) implements Serializable {}

    /** What joins a part of a file to those before it. Guesses are by their subjects. */
    record Part(long lines, @Nullable Dated first, @Nullable Dated last, Map<String, String> guesses)
            implements Serializable {
        static final Part NONE = new Part(0, null, null, Map.of());

        private static final Pattern LINE = Pattern.compile("(?<=^line )[0-9]+");

        /** A guess that names a line starts with it. */
        Map<String, String> guessesBelow(long linesBefore) {
            Map<String, String> moved = new LinkedHashMap<>(guesses);
            moved.replaceAll((subject, sentence) -> LINE.matcher(sentence)
                    .replaceFirst(line -> Long.toString(linesBefore + Long.parseLong(line.group()))));
            return moved;
        }
    }

    /** A {@link ReadReport.FileReport} as it is sent. */
    record Read(
            String name,
            List<String> formats,
            long events,
            long rejected,
            @Nullable String problem) implements Serializable {
        static Read of(ReadReport.FileReport file) {
            return new Read(file.name(), file.formats(), file.events(), file.rejected(), file.problem());
        }

        ReadReport.FileReport report() {
            return new ReadReport.FileReport(name, formats, events, rejected, problem);
        }

        /** Together with the earlier parts of its file. */
        ReadReport.FileReport after(ReadReport.FileReport earlier) {
            return new ReadReport.FileReport(
                    name,
                    Stream.concat(earlier.formats().stream(), formats.stream())
                            .distinct()
                            .toList(),
                    earlier.events() + events,
                    earlier.rejected() + rejected,
                    problem == null ? earlier.problem() : problem);
        }
    }
}
