package org.sal.formats.lines;

import java.util.List;
import java.util.stream.Stream;
import org.sal.formats.ReadOptions;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.csv.CsvSplitter;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.Snort;

/** Snort's CSV alerts. They have no header, so the shape of a row must tell which of the usual layouts it has. */
final class SnortCsv {
    private static final String FIRST_OF_SNORT_2 = "timestamp gid sid rev msg proto src srcport dst dstport";
    private static final int LEAST_COLUMNS = 10;
    private static final int RULE_OF_SNORT_3 = 8;

    private final Draft draft;
    private final Snort snort;
    private final CsvSplitter row;
    private final List<Cell> snort2;
    private final List<Cell> pfSense;
    private final List<Cell> snort3;
    private final List<Cell> shared;

    SnortCsv(Mapper to, ReadOptions options) {
        draft = to.draft;
        snort = new Snort(to);
        row = new CsvSplitter(',', options.fastPaths());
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
        int stop = Bytes.indexOfEither(b, from, end, ',', ' ');
        int next = stop < 0 ? end : Bytes.skipSpace(b, stop, end);
        return next < end && b[next] == ',' && Bytes.indexOf(b, from, stop, '-') > 0;
    }

    String parse(byte[] b, int from, int end) {
        row.split(b, from, end);
        List<Cell> columns = columns();
        for (int i = 0; i < row.size(); i++) {
            row.addTo(i < columns.size() ? columns.get(i) : draft.given("column_" + (i + 1)), i);
        }
        snort.map();
        return "Snort CSV";
    }

    private List<Cell> columns() {
        int size = row.size();
        if (size >= LEAST_COLUMNS && row.isNumber(1) && row.isNumber(2) && row.isNumber(3)) {
            boolean ranked = (size == pfSense.size() || size == pfSense.size() - 2) && row.isNumber(pfSense.size() - 3);
            return size == snort2.size() ? snort2 : ranked ? pfSense : shared;
        }
        if (size == snort3.size()
                && row.isNumber(1)
                && row.text(RULE_OF_SNORT_3).contains(":")) {
            return snort3;
        }
        throw new BadRecord(
                "the row is cut off, or its " + size
                        + " columns are not Snort's default ones; put a line with their names from Snort's configuration above the rows");
    }
}
