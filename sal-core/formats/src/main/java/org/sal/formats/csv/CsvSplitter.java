package org.sal.formats.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Limits;

/** Splits a row into trimmed values. Plain rows are cut in place; FastCSV splits any other, and defines what is valid. */
public final class CsvSplitter {
    private final char separator;
    private final boolean fastPath;
    private byte[][] sources = new byte[32][];
    private int[] bounds = new int[64];
    private int size;

    public CsvSplitter(char separator, boolean fastPath) {
        this.separator = separator;
        this.fastPath = fastPath;
    }

    public void split(byte[] b, int from, int to) {
        size = 0;
        if (!fastPath || !splitInPlace(b, from, to)) {
            size = 0;
            for (String value : split(Bytes.text(b, from, to), separator)) {
                byte[] text = Bytes.of(value.replace("\r\n", "\n"));
                add(text, 0, text.length);
            }
        }
    }

    private boolean splitInPlace(byte[] b, int from, int to) {
        for (int start = from, end; start <= to; start = end + 1) {
            if (start < to && b[start] == '"') {
                end = addQuoted(b, start + 1, to);
                if (end < 0 || (end < to && b[end] != separator)) {
                    return false;
                }
            } else {
                end = Bytes.indexOfEither(b, start, to, separator, '"');
                if (end >= 0 && b[end] == '"') {
                    return false;
                }
                end = end < 0 ? to : end;
                add(b, start, end);
            }
        }
        return true;
    }

    /** Returns the place after the closing quote, or -1. */
    private int addQuoted(byte[] b, int from, int to) {
        int close = CsvFramer.closingQuote(b, from, to);
        if (close < 0 || Bytes.indexOf(b, from, close, '\r') >= 0) {
            return -1;
        }
        if (Bytes.indexOf(b, from, close, '"') < 0) {
            add(b, from, close);
            return close + 1;
        }
        byte[] text = new byte[close - from];
        int length = 0;
        for (int at = from; at < close; at += b[at] == '"' ? 2 : 1) {
            text[length++] = b[at];
        }
        add(text, 0, length);
        return close + 1;
    }

    private void add(byte[] b, int from, int to) {
        if (size == sources.length) {
            if (size > 4 * Limits.FIELDS_PER_RECORD) {
                throw Limits.tooManyFields();
            }
            sources = Arrays.copyOf(sources, 2 * size);
            bounds = Arrays.copyOf(bounds, 4 * size);
        }
        if (sources[size] != b) {
            sources[size] = b;
        }
        bounds[2 * size] = Bytes.skipSpace(b, from, to);
        bounds[2 * size + 1] = Bytes.trimEnd(b, bounds[2 * size], to);
        size++;
    }

    public int size() {
        return size;
    }

    boolean isEmpty(int column) {
        return bounds[2 * column] == bounds[2 * column + 1];
    }

    public boolean isNumber(int column) {
        return Bytes.digits(sources[column], bounds[2 * column], bounds[2 * column + 1]) >= 0;
    }

    public String text(int column) {
        return Bytes.text(sources[column], bounds[2 * column], bounds[2 * column + 1]);
    }

    public void addTo(Cell cell, int column) {
        cell.addNumberOrText(sources[column], bounds[2 * column], bounds[2 * column + 1]);
    }

    void addTextTo(Cell cell, int column) {
        cell.addText(sources[column], bounds[2 * column], bounds[2 * column + 1]);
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
