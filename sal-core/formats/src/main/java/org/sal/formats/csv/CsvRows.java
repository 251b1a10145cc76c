package org.sal.formats.csv;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.Words;
import org.sal.formats.ReadOptions;
import org.sal.formats.RecordParser;
import org.sal.formats.Spelling;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.OurNames;
import org.sal.formats.product.Products;

/** Reads the rows of a table that has a header. */
public final class CsvRows implements RecordParser {
    private static final String CSV = "CSV";

    private final Mapper to;
    private final CsvLayout layout;
    private final CsvSplitter row;
    private final OurNames ourNames;
    private final @Nullable Products products;
    private final Cell[] cells;
    private final boolean[] standard;
    private final List<String> missing;
    private final Map<String, String> labels = new HashMap<>();

    public CsvRows(Mapper mapper, CsvLayout layout, ReadOptions options) {
        to = mapper;
        this.layout = layout;
        row = new CsvSplitter(layout.separator(), options.fastPaths());
        ourNames = new OurNames(mapper);
        Collection<String> named = options.conventions().fields().values();
        products = layout.isOurs() && named.isEmpty() ? null : new Products(mapper, options, true);
        missing = named.stream()
                .filter(name -> !name.isEmpty() && !layout.columns().contains(name))
                .toList();
        cells = layout.columns().stream().map(mapper.draft::given).toArray(Cell[]::new);
        standard = new boolean[cells.length];
        for (int i = 0; i < cells.length; i++) {
            standard[i] = Fields.STANDARD.contains(cells[i].name());
        }
    }

    @Override
    public String parse(byte[] bytes, int from, int end) {
        row.split(bytes, from, end);
        if (row.size() < cells.length) {
            throw new BadRecord("the row has " + Words.count(row.size(), "value") + ", but the header names "
                    + cells.length + " columns");
        }
        for (int i = 0; i < row.size(); i++) {
            set(i);
        }
        if (repeatsHeader()) {
            return NO_EVENT;
        }
        to.times.assume(layout.dateOrder());
        if (products == null) {
            ourNames.map(true);
            return CSV;
        }
        if (!missing.isEmpty()) {
            to.notes.add(
                    "columns",
                    "it has no column '" + missing.get(0) + "', which --fields names."
                            + Spelling.suggestion(missing.get(0), layout.columns()));
        }
        return labels.computeIfAbsent(products.map(CSV), CsvRows::asTable);
    }

    private static String asTable(String label) {
        return label.equals("CEE")
                ? CSV
                : label.isEmpty() || label.startsWith(CSV) || label.endsWith("export")
                        ? label
                        : label.replace(" JSON", "") + " " + CSV;
    }

    private void set(int column) {
        if (column >= cells.length) {
            if (!row.isEmpty(column)) {
                throw new BadRecord("the row has more values than the header's " + Words.count(cells.length, "column")
                        + "; a value that holds the separator needs quotes");
            }
        } else if (standard[column]) {
            row.addTextTo(cells[column], column);
        } else {
            row.addTo(cells[column], column);
        }
    }

    /** Joined files have their header more than once. */
    private boolean repeatsHeader() {
        for (int i = 0; i < cells.length; i++) {
            Cell cell = cells[i];
            boolean same = cell.isPresent()
                    ? cell.kind() == Cell.Kind.TEXT
                            && cell.to() - cell.from() >= cell.name().length()
                            && !Bytes.isDigit(cell.bytes()[cell.from()])
                            && CsvLayout.ourSpelling(cell.text()).equals(cell.name())
                    : cell.name().startsWith("column_") && cell.name().equals("column_" + (i + 1));
            if (!same) {
                return false;
            }
        }
        return true;
    }
}
