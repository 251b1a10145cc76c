package org.sal.formats.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.sal.api.Fields;

/**
 * What the top of a CSV file says about the rest.
 *
 * @param linesAbove how many lines, such as a title, stand above the header
 */
public record CsvLayout(char separator, List<String> columns, int linesAbove) {
    private static final String SEPARATORS = ",;\t|";
    private static final int LINES_SEARCHED = 20;
    private static final Pattern PLAIN_NAME =
            Pattern.compile("[\\p{L}_@#][^.!?{}<>=]{0,50}(\\.\\w[^.!?{}<>=]{0,50}){0,8}");

    /** The first line that names some of our fields. */
    public static Optional<CsvLayout> withOurNames(List<String> lines) {
        for (int line = 0; line < Math.min(lines.size(), LINES_SEARCHED); line++) {
            Optional<CsvLayout> layout = at(lines, line)
                    .filter(found -> found.columns.stream()
                                    .filter(Fields.STANDARD::contains)
                                    .count()
                            >= (found.columns.contains(Fields.CREATION_TIME)
                                            || found.columns.contains(Fields.CLASSIFICATION_TEXT)
                                    ? 1
                                    : 2));
            if (layout.isPresent()) {
                return layout;
            }
        }
        return Optional.empty();
    }

    /** A first line of other names, if the rows below it have as many values. */
    public static Optional<CsvLayout> withOtherNames(List<String> lines) {
        return firstLine(lines).filter(layout -> {
            int width = layout.columns.size();
            List<String> rows = lines.stream()
                    .skip(layout.linesAbove + 1L)
                    .filter(row -> !row.isBlank())
                    .limit(LINES_SEARCHED)
                    .toList();
            long fitting = rows.stream()
                    .filter(row -> CsvRows.splitIfValid(row, layout.separator).size() == width)
                    .count();
            boolean prose = lines.get(layout.linesAbove).contains(", ")
                    && layout.columns.stream().anyMatch(name -> name.contains(" "));
            return width > 1
                    && !prose
                    && fitting > 0
                    && fitting * 4 >= rows.size() * 3L
                    && layout.columns.stream().allMatch(PLAIN_NAME.asMatchPredicate());
        });
    }

    /** Takes the first line that is not blank as the header. */
    public static Optional<CsvLayout> firstLine(List<String> lines) {
        return IntStream.range(0, lines.size())
                .filter(line -> !lines.get(line).isBlank())
                .boxed()
                .findFirst()
                .flatMap(line -> at(lines, line));
    }

    private static Optional<CsvLayout> at(List<String> lines, int line) {
        char best = ',';
        List<String> names = List.of();
        for (int i = 0; i < SEPARATORS.length(); i++) {
            List<String> split = CsvRows.splitIfValid(lines.get(line), SEPARATORS.charAt(i));
            if (split.size() > names.size()) {
                best = SEPARATORS.charAt(i);
                names = split;
            }
        }
        List<String> columns = new ArrayList<>();
        for (String name : names) {
            columns.add(name.isBlank() ? "column_" + (columns.size() + 1) : ourSpelling(name));
        }
        return columns.isEmpty() ? Optional.empty() : Optional.of(new CsvLayout(best, List.copyOf(columns), line));
    }

    /** {@code Source Address} is our {@code source_address}. Other names stay as they are. */
    public static String ourSpelling(String name) {
        String trimmed = name.replace('\u00A0', ' ').strip();
        String plain = trimmed.toLowerCase(Locale.ROOT).replace(' ', '_').replace('-', '_');
        return Fields.STANDARD.contains(plain) ? plain : trimmed;
    }

    public boolean hasOurNames() {
        return columns.stream().anyMatch(Fields.STANDARD::contains);
    }
}
