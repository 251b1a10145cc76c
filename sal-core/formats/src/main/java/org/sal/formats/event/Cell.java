package org.sal.formats.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.Value;
import org.sal.formats.bytes.Bytes;

/**
 * One field of the record being read. It is reused from record to record and points into the input, so that reading
 * allocates nothing.
 */
public final class Cell {
    private static final byte[] NO_BYTES = {};

    /** What a cell holds. Text, decimals and lists are UTF-8 bytes; the others are a number. */
    public enum Kind {
        ABSENT,
        TEXT,
        WHOLE,
        TIME,
        FLAG,
        DECIMAL,
        LIST
    }

    private final Draft draft;
    private final String name;
    private final int index;
    private Kind kind = Kind.ABSENT;
    private boolean present;
    private long number;
    private byte[] bytes = NO_BYTES;
    private int from;
    private int to;

    private boolean used;
    boolean listed;

    /** Where the value goes if its name is one of ours and no mapping claims it. */
    @Nullable
    Cell onCollision;

    Cell(Draft draft, String name, int index) {
        this.draft = draft;
        this.name = name;
        this.index = index;
    }

    public String name() {
        return name;
    }

    /** A small number that no other cell of this draft has. */
    public int index() {
        return index;
    }

    public Kind kind() {
        return present ? kind : Kind.ABSENT;
    }

    public boolean isPresent() {
        return present;
    }

    public long number() {
        used = true;
        return number;
    }

    public byte[] bytes() {
        used = true;
        return bytes;
    }

    public int from() {
        used = true;
        return from;
    }

    public int to() {
        used = true;
        return to;
    }

    /** Whether its value was read or written since {@link #forgetUse}. Its kind is not its value. Stencils rely on this. */
    public boolean wasUsed() {
        return used;
    }

    public void forgetUse() {
        used = false;
    }

    /** A cell of no field with this value, which outlives the record's bytes. */
    Cell lastingCopy() {
        Cell copy = draft.scratch();
        copy.number = number;
        if (to > from) {
            copy.bytes = Arrays.copyOfRange(bytes, from, to);
            copy.to = to - from;
        }
        copy.mark(kind);
        return copy;
    }

    public void clear() {
        present = false;
    }

    /** Empty bytes leave the cell absent. */
    public void setBytes(Kind newKind, byte[] source, int start, int end) {
        if (start == end) {
            clear();
            return;
        }
        // Storing a reference costs the collector's bookkeeping, and it is nearly always the same one.
        if (bytes != source) {
            bytes = source;
        }
        from = start;
        to = end;
        mark(newKind);
    }

    public void setText(byte[] source, int start, int end) {
        setBytes(Kind.TEXT, source, start, end);
    }

    public void setText(byte[] text) {
        setBytes(Kind.TEXT, text, 0, text.length);
    }

    public void setText(String text) {
        setText(text.getBytes(UTF_8));
    }

    public void setNumber(Kind newKind, long value) {
        number = value;
        to = from;
        mark(newKind);
    }

    /** A whole number with the digits it was read from, which spares writing them again if it is needed as text. */
    public void setWhole(long value, byte[] digits, int start, int end) {
        number = value;
        setBytes(Kind.WHOLE, digits, start, end);
    }

    public void set(Value value) {
        if (value instanceof Value.Whole whole) {
            setNumber(Kind.WHOLE, whole.number());
        } else if (value instanceof Value.Time time) {
            setNumber(Kind.TIME, time.micros());
        } else if (value instanceof Value.Flag flag) {
            setNumber(Kind.FLAG, flag.set() ? 1 : 0);
        } else if (value instanceof Value.Many many) {
            setEncoded(Kind.LIST, ListText.write(many.items()));
        } else {
            setEncoded(value instanceof Value.Decimal ? Kind.DECIMAL : Kind.TEXT, value.text());
        }
    }

    /** Like {@link #set}, but a field that a record gives twice becomes a list. */
    public void add(Value value) {
        if (!isPresent()) {
            set(value);
            return;
        }
        List<Value> items = new ArrayList<>(value().items());
        items.addAll(value.items());
        draft.countRepeat(to - from);
        set(new Value.Many(items));
    }

    /** Like {@link #add}, for another cell's value if it has one. */
    public void addValueOf(Cell other) {
        if (other.present && present) {
            add(other.value());
        } else if (other.present) {
            number = other.number();
            if (bytes != other.bytes) {
                bytes = other.bytes;
            }
            from = other.from;
            to = other.to;
            mark(other.kind);
        }
    }

    /** Like {@link #add}, for text that may be empty. */
    public void addText(byte[] source, int start, int end) {
        if (!present) {
            setText(source, start, end);
        } else if (start < end) {
            add(Value.of(Bytes.text(source, start, end)));
        }
    }

    /** For a format without types: digits are a number, unless it would lose their leading zeros. */
    public void addNumberOrText(byte[] source, int start, int end) {
        long whole = end - start > 1 && source[start] == '0' ? -1 : Bytes.digits(source, start, end);
        if (whole < 0) {
            addText(source, start, end);
        } else if (present) {
            add(Value.of(whole));
        } else {
            setWhole(whole, source, start, end);
        }
    }

    public static boolean anyPresent(List<Cell> cells) {
        for (int i = 0; i < cells.size(); i++) {
            if (cells.get(i).present) {
                return true;
            }
        }
        return false;
    }

    public static boolean allPresent(List<Cell> cells) {
        return cells.stream().allMatch(Cell::isPresent);
    }

    /** Takes another cell's value as text, whatever its kind. */
    public void setTextOf(Cell other) {
        if (other.kind() == Kind.TEXT || (other.kind() == Kind.WHOLE && other.to > other.from)) {
            setText(other.bytes(), other.from, other.to);
        } else {
            setText(other.text());
        }
    }

    public Value value() {
        return decode(kind(), number, bytes(), from, to);
    }

    /** The value as text, which is empty if it is absent. */
    public String text() {
        return isPresent() ? value().text() : "";
    }

    public boolean textEquals(byte[] text) {
        return kind() == Kind.TEXT && to() - from == text.length && Bytes.same(bytes, from, text, 0, text.length);
    }

    /** The value that a cell with this content stands for. */
    public static Value decode(Kind kind, long number, byte[] bytes, int from, int to) {
        return switch (kind) {
            case TEXT -> new Value.Text(new String(bytes, from, to - from, UTF_8));
            case WHOLE -> new Value.Whole(number);
            case TIME -> new Value.Time(number);
            case FLAG -> new Value.Flag(number != 0);
            case DECIMAL -> new Value.Decimal(new BigDecimal(new String(bytes, from, to - from, UTF_8)));
            case LIST ->
                ListText.read(new String(bytes, from, to - from, UTF_8)).orElseThrow();
            case ABSENT -> throw new IllegalStateException("an absent cell has no value");
        };
    }

    private void setEncoded(Kind newKind, String text) {
        byte[] encoded = text.getBytes(UTF_8);
        setBytes(newKind, encoded, 0, encoded.length);
    }

    private void mark(Kind newKind) {
        if (kind != newKind) {
            kind = newKind;
        }
        present = true;
        used = true;
        if (!listed) {
            draft.list(this);
        }
    }
}
