package org.sal.engine.evaluate;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.api.Key;
import org.sal.api.Origin;
import org.sal.api.SalException;
import org.sal.api.Words;

/** Labels by file and line. An event without one is benign. */
final class LineLabels implements Labels {
    private static final Label UNLABELLED = new Label(BENIGN, null);
    private static final String ANY_FILE = "";
    private static final Pattern SEPARATOR = Pattern.compile("[,;|\\t]");
    private static final int MOST_LINES_ABOVE_HEADER = 20;

    private final String name;
    private final Map<String, Map<Long, Label>> byFile = new HashMap<>();
    private final Map<String, Map<Long, Label>> bySource = new HashMap<>();
    private final Map<Label, Label> shared = new HashMap<>();
    private long used;

    LineLabels(String name, String text) {
        this.name = name;
        List<String> top = text.lines().limit(MOST_LINES_ABOVE_HEADER).toList();
        int header = IntStream.range(0, top.size())
                .filter(line -> namesIn(top.get(line)).contains("line")
                        && Stream.of("label", "phase", "step").anyMatch(namesIn(top.get(line))::contains))
                .findFirst()
                .orElseThrow(() -> new SalException(
                        name + ": the header must name the columns line and label; file and unit may be added."));
        List<String> columns = namesIn(top.get(header));
        char separator = SEPARATOR
                .matcher(top.get(header))
                .results()
                .findFirst()
                .orElseThrow()
                .group()
                .charAt(0);
        try (CsvReader<CsvRecord> rows = CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(separator != '\t')
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(text)) {
            rows.stream()
                    .filter(row -> row.getStartingLineNumber() > header + 1)
                    .forEach(row -> add(row, columns));
        } catch (CsvParseException | IOException broken) {
            throw new SalException(name + ": it is not CSV: " + broken.getMessage(), broken);
        }
    }

    private static List<String> namesIn(String header) {
        return Stream.of(SEPARATOR.split(header.toLowerCase(Locale.ROOT), -1))
                .map(column -> column.replaceAll("[\"\\s\\u00A0]", ""))
                .toList();
    }

    private void add(CsvRecord row, List<String> columns) {
        UnaryOperator<String> cell = column -> {
            int place = columns.indexOf(column);
            return place < 0 || place >= row.getFieldCount()
                    ? ""
                    : row.getField(place).replace('\u00A0', ' ').strip();
        };
        // A table with empty cells in a column is often saved with a point in all of its numbers.
        String line = cell.apply("line").replaceFirst("(?<=[0-9])\\.0+$", "");
        if (line.isEmpty() || line.equalsIgnoreCase("line")) {
            return;
        }
        String label = columns.contains("label")
                ? cell.apply("label")
                : Stream.of("attack", "phase", "step")
                        .filter(column -> !cell.apply(column).isEmpty())
                        .map(column -> column + " " + cell.apply(column))
                        .collect(Collectors.joining(", "));
        if (!line.matches("[0-9]{1,18}") || label.isEmpty()) {
            throw mistake(
                    row,
                    label.isEmpty()
                            ? "the label is empty"
                            : "the line must be a number, not '" + Words.shorten(line, 40) + "'");
        }
        String unit = cell.apply("unit");
        Label next = new Label(
                Stream.of(BENIGN, NEUTRAL)
                        .filter(label::equalsIgnoreCase)
                        .findFirst()
                        .orElse(label),
                unit.isEmpty() ? null : unit);
        Label earlier = byFile.computeIfAbsent(cell.apply("file").replace('\\', '/'), unseen -> new HashMap<>())
                .put(Long.valueOf(line), shared.computeIfAbsent(next, same -> same));
        if (earlier != null && !earlier.equals(next)) {
            throw mistake(row, "line " + line + " already has another label, " + earlier.name());
        }
    }

    private SalException mistake(CsvRecord row, String cause) {
        return new SalException(name + ":" + row.getStartingLineNumber() + ": " + cause + ".");
    }

    @Override
    public Label of(Origin origin, Key kind, long time) {
        Label label = bySource.computeIfAbsent(origin.source(), this::labelsOf).get(origin.line());
        used += label != null && origin.position() == 0 ? 1 : 0;
        return label == null ? UNLABELLED : label;
    }

    /** The labels name a file by the end of its path. */
    private Map<Long, Label> labelsOf(String source) {
        String path = "/" + source.replace('\\', '/');
        String file = byFile.keySet().stream()
                .filter(end -> path.endsWith("/" + end))
                .max(Comparator.comparingInt(String::length))
                .orElse(ANY_FILE);
        Map<Long, Label> labels = byFile.getOrDefault(file, Map.of());
        if (!labels.isEmpty() && bySource.values().stream().anyMatch(labels::equals)) {
            throw new SalException(name + ": its labels fit both " + source
                    + " and another input; give it a column file that tells them apart.");
        }
        return labels;
    }

    @Override
    public Optional<String> misfit() {
        long all = byFile.values().stream().mapToLong(Map::size).sum();
        if (used == 0) {
            throw new SalException(
                    name + ": none of its " + Words.count(all, "label") + " names a file and line of the input.");
        }
        return used >= all
                ? Optional.empty()
                : Optional.of(name + ": no event starts where " + Words.count(all - used, "label") + " of it point.");
    }
}
