package org.sal.storage.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.Words;
import org.sal.engine.ingest.ReadListener;
import org.sal.formats.Rejection;
import org.sal.formats.Spelling;
import org.sal.formats.csv.CsvLayout;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.event.EventSink;
import org.sal.formats.event.FieldNames;
import org.sal.formats.json.PlainJsonParser;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.OurNames;
import org.sal.formats.time.TimeReader;

/** Turns the rows of someone else's table into events, as a CSV file's would be after its header was renamed. */
final class ForeignRows {
    private final String source;
    private final List<ForeignColumn> columns;
    private final ReadListener listener;
    private final Draft draft = new Draft(new FieldNames());
    private final PlainJsonParser json = new PlainJsonParser(draft);
    private final TimeReader times;
    private final Mapper mapper;
    private final OurNames ourNames;
    private final List<Route> routes = new ArrayList<>();
    private final List<Cell> furtherTargets;
    private final @Nullable ForeignColumn key;
    private final boolean hasOurNames;
    private long rowNumber;
    private long rejected;
    private long line;
    private int position;

    private record Route(ForeignColumn column, Cell cell) {}

    ForeignRows(String source, List<ForeignColumn> columns, ColumnMapping mapping, ZoneId zone, ReadListener listener) {
        this.source = source;
        this.columns = columns;
        this.listener = listener;
        times = new TimeReader(zone);
        mapper = new Mapper(draft, times);
        ourNames = new OurNames(mapper);
        Map<String, ForeignColumn> mapped = new LinkedHashMap<>();
        mapping.entries().forEach((field, entry) -> mapped.put(field, find(entry)));
        List<ForeignColumn> unmapped =
                columns.stream().filter(column -> !mapped.containsValue(column)).toList();
        key = mapped.remove(ColumnMapping.KEY);
        mapped.forEach((field, column) -> routes.add(new Route(column, draft.given(field))));
        for (ForeignColumn column : unmapped) {
            String name = CsvLayout.ourSpelling(column.name());
            routes.add(new Route(column, draft.given(mapped.containsKey(name) ? "original." + name : name)));
        }
        hasOurNames = routes.stream().anyMatch(route -> Fields.STANDARD.contains(route.cell.name()));
        furtherTargets = routes.stream()
                .map(Route::cell)
                .filter(cell -> Fields.isFurtherTarget(cell.name()))
                .toList();
    }

    private ForeignColumn find(ColumnMapping.Entry entry) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(entry.column()))
                .min(Comparator.comparing(column -> !column.name().equals(entry.column())))
                .orElseThrow(() -> entry.place()
                        .mistake(source + " has no column '" + entry.column() + "'."
                                + Spelling.suggestion(
                                        entry.column(),
                                        columns.stream()
                                                .map(ForeignColumn::name)
                                                .toList())));
    }

    /** Rows must come in this column's order. */
    @Nullable
    ForeignColumn key() {
        return key;
    }

    boolean hasOurNames() {
        return hasOurNames;
    }

    long rejected() {
        return rejected;
    }

    Set<TimeReader.Guess> guesses() {
        return times.guesses();
    }

    void read(ResultSet row, EventSink sink) throws SQLException {
        rowNumber++;
        long cited = rowNumber;
        try {
            cited = key == null ? rowNumber : keyOf(row, key);
            // An origin is an identity, so rows with one key count as records on one line.
            position = cited == line && rowNumber > 1 ? position + 1 : 0;
            line = cited;
            fill(row);
            sink.add(draft, source, line, position);
        } catch (BadRecord bad) {
            rejected++;
            listener.rejected(new Rejection(source, cited, bad.reason(), asText(row)));
        }
    }

    private long keyOf(ResultSet row, ForeignColumn column) throws SQLException {
        String text = row.getString(column.index());
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException notWhole) {
            throw new BadRecord("the key " + column.name() + " of row " + rowNumber + " is "
                    + (text == null ? "NULL" : "'" + Words.shorten(text, 40) + "'") + ", not a whole number");
        }
    }

    private void fill(ResultSet row) {
        draft.clear();
        for (Route route : routes) {
            try {
                route.column.read(row, route.cell, json);
            } catch (SQLException | DateTimeException unreadable) {
                throw new BadRecord("the column " + route.column.name() + " cannot be read: "
                        + Words.shorten(String.valueOf(unreadable.getMessage()), 160));
            }
        }
        ourNames.map(hasOurNames);
        furtherTargets.stream().filter(cell -> cell.kind() == Cell.Kind.TEXT).forEach(mapper::shortenIpv6);
        draft.finish();
    }

    private String asText(ResultSet row) throws SQLException {
        StringJoiner text = new StringJoiner(", ");
        for (ForeignColumn column : columns) {
            text.add(column.name() + "=" + Objects.requireNonNullElse(row.getString(column.index()), "NULL"));
        }
        return text.toString();
    }
}
