package org.sal.formats.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.formats.product.AliasTable;
import org.sal.formats.time.DateOrder;

/**
 * What the top of a CSV file says about the rest.
 *
 * @param linesAbove how many lines, such as a title, stand above the header
 * @param dateOrder what the first rows show of it, by a day above 12
 */
public record CsvLayout(
        char separator,
        List<String> columns,
        int linesAbove,
        @Nullable DateOrder dateOrder) {
    private static final String SEPARATORS = ",;\t|";
    private static final int LINES_SEARCHED = 20;
    private static final Pattern PLAIN_NAME =
            Pattern.compile("[\\p{L}_@#][^.!?{}<>=]{0,50}(\\.\\w[^.!?{}<>=]{0,50}){0,8}");
    private static final Set<String> NAMES_OF_PRODUCTS = Set.of(
            "_raw",
            "_time",
            "_index",
            "_id",
            "id.orig_h",
            "id.resp_h",
            "EventID",
            "EventId",
            "Channel",
            "src_ap",
            "dst_ap");

    /** The first line that names some of our fields. */
    public static Optional<CsvLayout> withOurNames(List<String> lines) {
        return search(
                lines,
                found -> found.isOurs()
                        || found.columns.stream()
                                        .filter(Fields.STANDARD::contains)
                                        .count()
                                >= 2);
    }

    /** The first line of common names for our fields; else one of any names that the rows below it fit. */
    public static Optional<CsvLayout> withOtherNames(List<String> lines) {
        return search(lines, found -> found.hasCommonNames() && found.hasOnlyTitlesAbove(lines))
                .or(() -> search(lines, found -> found.hasOnlyTitlesAbove(lines) && found.fitsItsRows(lines)));
    }

    /** Takes the first line that is not blank as the header. */
    public static Optional<CsvLayout> firstLine(List<String> lines) {
        return search(lines, found -> !lines.get(found.linesAbove).isBlank());
    }

    private static Optional<CsvLayout> search(List<String> lines, Predicate<CsvLayout> isHeader) {
        for (int line = 0; line < Math.min(lines.size(), LINES_SEARCHED); line++) {
            Optional<CsvLayout> layout = at(lines, line).filter(isHeader);
            if (layout.isPresent()) {
                return Optional.of(layout.get().withDateOrderOf(lines));
            }
        }
        return Optional.empty();
    }

    private boolean hasCommonNames() {
        long common = columns.stream()
                .filter(name -> NAMES_OF_PRODUCTS.contains(name)
                        || AliasTable.fieldOf(name).isPresent())
                .distinct()
                .count();
        return common >= 2
                && 2 * columns.stream().filter(PLAIN_NAME.asMatchPredicate()).count() > columns.size();
    }

    /** Lines that could be rows are not passed over. */
    private boolean hasOnlyTitlesAbove(List<String> lines) {
        return lines.stream()
                .limit(linesAbove)
                .allMatch(line -> CsvSplitter.splitIfValid(line, separator).stream()
                                .filter(value -> !value.isBlank())
                                .count()
                        <= Math.max(columns.size() / 2, Math.min(2, columns.size() - 1)));
    }

    private boolean fitsItsRows(List<String> lines) {
        List<List<String>> rows = rows(lines).limit(LINES_SEARCHED).toList();
        long fitting = rows.stream().filter(row -> row.size() == columns.size()).count();
        boolean prose = lines.get(linesAbove).contains(", ") && columns.stream().anyMatch(name -> name.contains(" "));
        long named =
                columns.stream().filter(name -> !name.matches("column_\\d+")).count();
        return named > 1
                && 2 * named > columns.size()
                && !prose
                && fitting > 0
                && fitting * 4 >= rows.size() * 3L
                && columns.stream().allMatch(PLAIN_NAME.asMatchPredicate());
    }

    private Stream<List<String>> rows(List<String> lines) {
        return lines.stream()
                .skip(linesAbove + 1L)
                .filter(row -> !row.isBlank())
                .map(row -> CsvSplitter.splitIfValid(row, separator));
    }

    private CsvLayout withDateOrderOf(List<String> lines) {
        if (lines.stream().noneMatch(DateOrder::isInDoubtIn)) {
            return this;
        }
        int[] times = IntStream.range(0, columns.size())
                .filter(column -> AliasTable.fieldOf(columns.get(column)).equals(Optional.of(Fields.CREATION_TIME)))
                .toArray();
        Set<DateOrder> shown = rows(lines)
                .filter(row -> row.size() >= columns.size())
                .flatMap(row -> IntStream.of(times).mapToObj(row::get))
                .flatMap(text -> DateOrder.shownBy(text).stream())
                .collect(Collectors.toSet());
        return shown.size() == 1
                ? new CsvLayout(separator, columns, linesAbove, shown.iterator().next())
                : this;
    }

    private static Optional<CsvLayout> at(List<String> lines, int line) {
        char best = ',';
        List<String> names = List.of();
        for (int i = 0; i < SEPARATORS.length(); i++) {
            List<String> split = CsvSplitter.splitIfValid(lines.get(line), SEPARATORS.charAt(i));
            if (split.size() > names.size()) {
                best = SEPARATORS.charAt(i);
                names = split;
            }
        }
        List<String> columns = new ArrayList<>();
        for (String name : names) {
            columns.add(ourSpelling(name).isEmpty() ? "column_" + (columns.size() + 1) : ourSpelling(name));
        }
        return columns.isEmpty()
                ? Optional.empty()
                : Optional.of(new CsvLayout(best, List.copyOf(columns), line, null));
    }

    /** {@code Source Address} is our {@code source_address}. Other names stay as they are. */
    public static String ourSpelling(String name) {
        String trimmed = name.replace('\u00A0', ' ').strip();
        String plain = trimmed.toLowerCase(Locale.ROOT).replace(' ', '_').replace('-', '_');
        return Fields.STANDARD.contains(plain) ? plain : trimmed;
    }

    /** Only these two names are ours beyond doubt. */
    boolean isOurs() {
        return columns.contains(Fields.CREATION_TIME) || columns.contains(Fields.CLASSIFICATION_TEXT);
    }
}
