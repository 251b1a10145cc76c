package org.sal.formats.lines;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.formats.ReadOptions;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.csv.CsvSplitter;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.Notes;
import org.sal.formats.product.Snort;

/** Snort's CSV alerts. They have no header, so the shape of a row must tell which of the usual layouts it has. */
final class SnortCsv {
    private static final String FIRST_OF_SNORT_2 = "timestamp gid sid rev msg proto src srcport dst dstport";
    /** Snort's own, and those that a spreadsheet may save. */
    private static final String SEPARATORS = ",;\t|";

    private static final int LONGEST_TIME = "03/09/2026-14:07:58.250000000 ".length();
    private static final int LEAST_COLUMNS = 10;
    private static final String ADVICE = "put a line with their names from Snort's configuration above the rows";
    private static final int TEXT_OF_SNORT_2 = 4;
    private static final int RULE_OF_SNORT_3 = 8;

    private final Draft draft;
    private final Notes notes;
    private final Snort snort;
    private final CsvSplitter[] splitters = new CsvSplitter[SEPARATORS.length()];
    private final List<Cell> snort2;
    private final List<Cell> pfSense;
    private final List<Cell> snort3;
    private final List<Cell> shared;

    SnortCsv(Mapper to, ReadOptions options) {
        draft = to.draft;
        notes = to.notes;
        snort = new Snort(to);
        Arrays.setAll(splitters, i -> new CsvSplitter(SEPARATORS.charAt(i), options.fastPaths()));
        shared = cells(FIRST_OF_SNORT_2);
        snort2 = cells(
                FIRST_OF_SNORT_2
                        + " ethsrc ethdst ethlen tcpflags tcpseq tcpack tcplen tcpwindow ttl tos id dgmlen iplen icmptype icmpcode icmpid icmpseq");
        pfSense = cells(FIRST_OF_SNORT_2 + " id classification priority action disposition");
        snort3 = cells("timestamp pkt_num proto pkt_gen pkt_len dir src_ap dst_ap rule action");
    }

    private List<Cell> cells(String names) {
        return Stream.of(names.split(" ")).map(draft::given).toList();
    }

    /** For a line that starts with Snort's time. */
    static boolean startsAt(byte[] b, int from, int end) {
        return separator(b, from, end) >= 0;
    }

    /** The number of the one that follows the time, or -1. */
    private static int separator(byte[] b, int from, int end) {
        int dash = Bytes.indexOf(b, from, Math.min(end, from + LONGEST_TIME), '-');
        int at = dash + 1;
        while (dash > 0 && at < end && ((b[at] >= '.' && b[at] <= ':') || b[at] == ' ' || b[at] == '"')) {
            at++;
        }
        return dash > 0 && at < end && !(b[at] == '\t' && at + 1 < end && b[at + 1] == '[')
                ? SEPARATORS.indexOf(b[at])
                : -1;
    }

    /** Spreadsheets save empty rows as separators alone. */
    static boolean isEmptyRow(byte[] b, int from, int end) {
        return IntStream.range(from, end).allMatch(at -> SEPARATORS.indexOf(b[at]) >= 0);
    }

    String parse(byte[] b, int from, int end) {
        CsvSplitter row = splitters[separator(b, from, end)];
        row.split(b, from, end);
        List<Cell> columns = columns(row);
        for (int i = 0; i < row.size(); i++) {
            row.addTo(i < columns.size() ? columns.get(i) : draft.given("column_" + (i + 1)), i);
        }
        snort.map();
        return "Snort CSV";
    }

    private List<Cell> columns(CsvSplitter row) {
        // A spreadsheet may add an empty column.
        int size = row.size()
                - (row.size() != snort2.size() && row.text(row.size() - 1).isEmpty() ? 1 : 0);
        if (size >= LEAST_COLUMNS
                && row.isNumber(1)
                && row.isNumber(2)
                && row.isNumber(3)
                && !row.isNumber(TEXT_OF_SNORT_2)) {
            boolean ranked = (size == pfSense.size() || size == pfSense.size() - 2) && row.isNumber(pfSense.size() - 3);
            return size == snort2.size() ? snort2 : ranked ? pfSense : shared;
        }
        if (size == snort3.size()
                && row.isNumber(1)
                && row.text(RULE_OF_SNORT_3).contains(":")) {
            return snort3;
        }
        List<String> names = SnortColumns.guess(
                IntStream.range(0, row.size()).mapToObj(row::text).toList());
        if (names.isEmpty()) {
            throw new BadRecord(
                    "the row is cut off, or its " + size + " columns are not Snort's default ones; " + ADVICE);
        }
        notes.add(
                "columns",
                "its columns are not Snort's default ones, and are read as " + String.join(",", names)
                        + "; to set others, " + ADVICE + ".");
        return names.stream().map(draft::given).toList();
    }
}
