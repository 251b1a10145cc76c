package org.sal.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Writes CSV that is safe to open in a spreadsheet: text that would start a formula gets an apostrophe before it. */
public final class CsvTable implements Closeable {
    private static final String FORMULA_STARTS = "=+-@\t\r";
    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-[0-9]+(\\.[0-9]+)?(E[+-]?[0-9]+)?");

    private final CsvWriter writer;

    public CsvTable(OutputStream out, List<String> header) {
        writer = CsvWriter.builder().build(out, UTF_8);
        row(header);
    }

    public void row(List<String> values) {
        List<String> safe = new ArrayList<>(values.size());
        for (String value : values) {
            boolean formula = !value.isEmpty()
                    && FORMULA_STARTS.indexOf(value.charAt(0)) >= 0
                    && !value.equals("-")
                    && !NEGATIVE_NUMBER.matcher(value).matches();
            safe.add(formula ? "'" + value : value);
        }
        writer.writeRecord(safe);
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
