package org.sal.formats.zeek;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.formats.RecordParser;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Encodings;
import org.sal.formats.bytes.Framer;
import org.sal.formats.bytes.LineFramer;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.Zeek;

/** Reads the rows of Zeek's tables. Joined logs have a new header wherever another begins. */
public final class ZeekRows implements RecordParser {
    private static final byte[] FIRST_OF_HEADER = Bytes.of("#separator");
    private static final int LONGEST_HEADER = 1 << 16;
    private static final int LONGEST_DECIMAL = 40;

    public static final Framer FRAMER = new LineFramer() {

        @Override
        public boolean isRecord(byte[] bytes, int from, int to) {
            return bytes[from] != '#';
        }

        @Override
        public String headerAfter(String header, byte[] bytes, int from, int to) {
            boolean anew = Bytes.startsWith(bytes, from, to, FIRST_OF_HEADER) || header.length() > LONGEST_HEADER;
            return (anew ? "" : header) + Bytes.text(bytes, from, Math.min(to, from + LONGEST_HEADER)) + "\n";
        }

        @Override
        public int yearlessDay(byte[] bytes, int from, int to) {
            return 0;
        }
    };

    private enum Type {
        TEXT,
        NUMBER,
        FLAG
    }

    private record Column(Cell cell, Type type, boolean many) {}

    private final Draft draft;
    private final Zeek zeek;
    private final String firstHeader;
    private final Cell path;
    private final Cell item;
    private String laterHeader = "";
    private ZeekLayout layout;
    private Column @Nullable [] columns;
    private byte[] unset = {};
    private byte[] empty = {};
    private byte[] log = {};

    public ZeekRows(Mapper to, String header) {
        draft = to.draft;
        zeek = new Zeek(to);
        firstHeader = header;
        path = draft.given("_path");
        item = to.standIn;
        layout = ZeekLayout.of(header);
    }

    @Override
    public void useHeader(String header) {
        if (!header.equals(laterHeader)) {
            laterHeader = header;
            layout = ZeekLayout.of(header.startsWith("#separator") ? header : firstHeader + header);
            columns = null;
        }
    }

    private Column[] bind() {
        if (layout.fields().isEmpty()) {
            throw new BadRecord("no #fields line above the row names its columns");
        }
        unset = Bytes.of(layout.unset());
        empty = Bytes.of(layout.empty());
        log = Bytes.of(layout.path());
        Column[] bound = new Column[layout.fields().size()];
        for (int i = 0; i < bound.length; i++) {
            String type = i < layout.types().size() ? layout.types().get(i) : "string";
            String name = layout.fields().get(i);
            bound[i] = new Column(
                    draft.given(name.isEmpty() ? "column_" + (i + 1) : name),
                    switch (type.substring(type.indexOf('[') + 1).replace("]", "")) {
                        case "count", "int", "port", "double", "interval", "time" -> Type.NUMBER;
                        case "bool" -> Type.FLAG;
                        default -> Type.TEXT;
                    },
                    type.contains("["));
        }
        return bound;
    }

    @Override
    public String parse(byte[] b, int from, int limit) {
        int to = limit;
        while (b[to - 1] == ' ' && layout.separator() != ' ') {
            to--;
        }
        if (columns == null) {
            columns = bind();
        }
        int count = 0;
        for (int start = from, end; start <= to; start = end + 1, count++) {
            end = Bytes.indexOf(b, start, to, layout.separator());
            end = end < 0 ? to : end;
            if (count < columns.length) {
                set(columns[count], b, start, end);
            } else if (Bytes.skipSpace(b, start, end) < end) {
                throw new BadRecord("the row has more values than the " + columns.length + " that #fields names");
            }
        }
        if (count < columns.length) {
            throw new BadRecord("the row has " + Words.count(count, "value") + ", but #fields names " + columns.length);
        }
        if (!path.isPresent()) {
            path.setText(log);
        }
        zeek.map();
        return "Zeek TSV";
    }

    private void set(Column column, byte[] b, int from, int to) {
        if (!column.many) {
            set(column.cell, column.type, b, from, to);
            return;
        }
        List<Value> items = new ArrayList<>();
        for (int start = from, end; start < to; start = end + 1) {
            end = Bytes.indexOf(b, start, to, layout.setSeparator());
            end = end < 0 ? to : end;
            set(item, column.type, b, start, end);
            if (item.isPresent()) {
                items.add(item.value());
                item.clear();
            }
        }
        if (!items.isEmpty()) {
            column.cell.add(new Value.Many(items));
        }
    }

    private void set(Cell cell, Type type, byte[] b, int from, int to) {
        if (from == to || Bytes.equal(b, from, to, unset) || Bytes.equal(b, from, to, empty)) {
            return;
        }
        if (type == Type.FLAG && to - from == 1 && (b[from] == 'T' || b[from] == 'F')) {
            cell.setNumber(Cell.Kind.FLAG, b[from] == 'T' ? 1 : 0);
        } else if (type != Type.NUMBER || !setNumber(cell, b, from, to)) {
            if (Bytes.indexOf(b, from, to, '\\') < 0) {
                cell.setText(b, from, to);
            } else {
                byte[] text = unescape(b, from, to, true);
                cell.setText(Encodings.repair(text, 0, text.length) == null ? text : unescape(b, from, to, false));
            }
        }
    }

    private static boolean setNumber(Cell cell, byte[] b, int from, int to) {
        int start = b[from] == '-' ? from + 1 : from;
        int point = Bytes.skipDigits(b, start, to);
        long whole = Bytes.digits(b, start, point);
        if (whole >= 0 && point == to) {
            cell.setNumber(Cell.Kind.WHOLE, start > from ? -whole : whole);
        } else if (whole >= 0
                && to - from < LONGEST_DECIMAL
                && b[point] == '.'
                && point + 1 < to
                && Bytes.skipDigits(b, point + 1, to) == to) {
            cell.setBytes(Cell.Kind.DECIMAL, b, from, to);
        } else {
            return false;
        }
        return true;
    }

    /** Bytes that are not UTF-8 stay spelt out, as in Zeek's JSON. */
    private static byte[] unescape(byte[] b, int from, int to, boolean beyondAscii) {
        ByteBuffer text = ByteBuffer.allocate(to - from);
        for (int at = from; at < to; at++) {
            int value = b[at] == '\\' && at + 3 < to && b[at + 1] == 'x'
                    ? Character.digit(b[at + 2], 16) << 4 | Character.digit(b[at + 3], 16)
                    : -1;
            if (value >= 0 && (beyondAscii || value < 128)) {
                text.put((byte) value);
                at += 3;
            } else {
                text.put(b[at]);
                at += b[at] == '\\' && at + 1 < to && b[at + 1] == '\\' ? 1 : 0;
            }
        }
        return Arrays.copyOf(text.array(), text.position());
    }
}
