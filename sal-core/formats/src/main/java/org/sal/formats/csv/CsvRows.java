package org.sal.formats.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.util.List;
import org.sal.api.Fields;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.formats.ReadOptions;
import org.sal.formats.RecordParser;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.OurNames;

/** Reads CSV rows. FastCSV splits any row with a quote; a row without one is just cut at its separators. */
public final class CsvRows implements RecordParser {
    private final CsvLayout layout;
    private final boolean fastPath;
    private final boolean alerts;
    private final OurNames mapping;
    private final Cell[] cells;
    private final boolean[] standard;

    public CsvRows(Mapper mapper, CsvLayout layout, ReadOptions options) {
        this.layout = layout;
        fastPath = options.fastPaths();
        alerts = layout.hasOurNames();
        mapping = new OurNames(mapper);
        cells = layout.columns().stream().map(mapper.draft::given).toArray(Cell[]::new);
        standard = new boolean[cells.length];
        for (int i = 0; i < cells.length; i++) {
            standard[i] = Fields.STANDARD.contains(cells[i].name());
        }
    }

    @Override
    public String parse(byte[] bytes, int from, int to) {
        int count = 0;
        if (fastPath && Bytes.indexOf(bytes, from, to, '"') < 0) {
            for (int start = from; start <= to; ) {
                int end = Bytes.indexOf(bytes, start, to, layout.separator());
                end = end < 0 ? to : end;
                set(count++, bytes, start, end);
                start = end + 1;
            }
        } else {
            for (String value : split(Bytes.text(bytes, from, to), layout.separator())) {
                byte[] text = Bytes.of(value.replace("\r\n", "\n"));
                set(count++, text, 0, text.length);
            }
        }
        if (count < cells.length) {
            throw new BadRecord("the row has " + Words.count(count, "value") + ", but the header names " + cells.length
                    + " columns");
        }
        if (repeatsHeader()) {
            return NO_EVENT;
        }
        mapping.map(alerts);
        return "CSV";
    }

    private void set(int column, byte[] bytes, int from, int to) {
        int start = Bytes.skipSpace(bytes, from, to);
        int end = Bytes.trimEnd(bytes, start, to);
        if (start == end) {
            return;
        }
        if (column >= cells.length) {
            throw new BadRecord("the row has more values than the header's " + Words.count(cells.length, "column")
                    + "; a value that holds the separator needs quotes");
        }
        Cell cell = cells[column];
        long number =
                standard[column] || (bytes[start] == '0' && end - start > 1) ? -1 : Bytes.digits(bytes, start, end);
        if (cell.isPresent()) {
            cell.add(number < 0 ? Value.of(Bytes.text(bytes, start, end)) : Value.of(number));
        } else if (number < 0) {
            cell.setText(bytes, start, end);
        } else {
            cell.setWhole(number, bytes, start, end);
        }
    }

    /** Joined files have their header more than once. */
    private boolean repeatsHeader() {
        for (Cell cell : cells) {
            if (cell.kind() != Cell.Kind.TEXT
                    || cell.to() - cell.from() < cell.name().length()
                    || Bytes.isDigit(cell.bytes()[cell.from()])
                    || !CsvLayout.ourSpelling(cell.text()).equals(cell.name())) {
                return false;
            }
        }
        return true;
    }

    private static List<String> split(String row, char separator) {
        try (CsvReader<CsvRecord> reader = CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(false)
                .allowUnclosedQuote(false)
                .ofCsvRecord(row.stripTrailing().endsWith("\"") && separator != '\t' ? row.stripTrailing() : row)) {
            List<CsvRecord> records = reader.stream().toList();
            if (records.size() > 1) {
                throw new BadRecord("the row has a carriage return outside quotes");
            }
            return records.isEmpty() ? List.of() : records.get(0).getFields();
        } catch (CsvParseException | IOException invalid) {
            throw new BadRecord("the row has a quote that is not closed, or text right after a closing quote");
        }
    }

    /** A line's values, or none if it is not CSV. */
    static List<String> splitIfValid(String line, char separator) {
        try {
            return split(line, separator);
        } catch (BadRecord notCsv) {
            return List.of();
        }
    }
}
