package org.sal.formats.event;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.Origin;
import org.sal.api.Value;
import org.sal.api.Words;

/**
 * The record being read, for one thread. A syntax fills cells under the record's own names, a mapping moves some of
 * them to our standard fields, and a sink copies the result. A rejected record thus leaves nothing half stored.
 */
public final class Draft {
    private static final int REPEATED_BYTES = 4 * Limits.RECORD_BYTES;

    private final FieldNames names;
    private final Map<String, Cell> given = new HashMap<>();
    private final Map<String, Cell> standard = new LinkedHashMap<>();
    private final Cell[] used = new Cell[Limits.FIELDS_PER_RECORD];
    private final List<Cell> colliding = new ArrayList<>();

    private final Cell time;
    private int size;
    private long repeatedBytes;
    private byte[] raw = {};
    private int rawFrom;
    private int rawTo;

    public Draft(FieldNames names) {
        this.names = names;
        for (String name : Fields.STANDARD) {
            standard.put(name, new Cell(this, name, standard.size()));
        }
        time = standard(Fields.CREATION_TIME);
    }

    /** Notes where the record lies as it was read, for a store that keeps it as evidence. */
    public void setRaw(byte[] bytes, int from, int to) {
        if (raw != bytes) {
            raw = bytes;
        }
        rawFrom = from;
        rawTo = to;
    }

    public byte[] rawBytes() {
        return raw;
    }

    public int rawFrom() {
        return rawFrom;
    }

    public int rawTo() {
        return rawTo;
    }

    public Cell time() {
        return time;
    }

    /** The cell for a name as a record gives it. Keep it: it serves every record. */
    public Cell given(String name) {
        Cell cell = given.get(name);
        if (cell == null) {
            if (name.length() > Limits.FIELD_NAME_LENGTH) {
                throw new BadRecord("a field name is longer than " + Words.number(Limits.FIELD_NAME_LENGTH)
                        + " characters, which is the limit");
            }
            names.add(name);
            cell = new Cell(this, name, standard.size() + given.size());
            given.put(name, cell);
            if (standard.containsKey(name)) {
                cell.onCollision = given("original." + name);
            }
        }
        return cell;
    }

    /** The cell for a name, if any record has given it. */
    public @Nullable Cell ifGiven(String name) {
        return given.get(name);
    }

    /** A cell that belongs to no field, for a value on its way to one. Empty it after use. */
    public Cell scratch() {
        Cell cell = new Cell(this, "", -1);
        cell.listed = true;
        return cell;
    }

    /** The cell of one of {@link Fields#STANDARD}. */
    public Cell standard(String name) {
        return requireNonNull(standard.get(name), name);
    }

    public void clear() {
        for (int i = 0; i < size; i++) {
            Cell cell = used[i];
            cell.clear();
            cell.listed = false;
        }
        size = 0;
        colliding.clear();
        repeatedBytes = 0;
    }

    /** See {@link Cell#wasUsed}. */
    public void forgetUses() {
        standard.values().forEach(Cell::forgetUse);
        for (int i = 0; i < size; i++) {
            used[i].forgetUse();
        }
    }

    /** Ends the record: renames what collides with our names. */
    public void finish() {
        for (int i = 0; i < colliding.size(); i++) {
            Cell cell = colliding.get(i);
            if (cell.isPresent()) {
                Cell renamed = requireNonNull(cell.onCollision);
                if (cell.kind() == Cell.Kind.TEXT && !renamed.isPresent()) {
                    renamed.setTextOf(cell);
                } else {
                    renamed.add(cell.value());
                }
                cell.clear();
            }
        }
    }

    public int size() {
        return size;
    }

    /** The cells that the record has used. Those that a mapping emptied are absent. */
    public Cell cell(int position) {
        return used[position];
    }

    /** The finished record as an object. */
    public Event toEvent(Origin origin) {
        Map<String, Value> fields = new LinkedHashMap<>();
        for (Cell cell : standard.values()) {
            if (cell.isPresent()) {
                fields.put(cell.name(), cell.value());
            }
        }
        for (int i = 0; i < size; i++) {
            if (used[i].isPresent() && used[i].index() >= standard.size()) {
                fields.put(used[i].name(), used[i].value());
            }
        }
        return new Event(origin, fields);
    }

    void list(Cell cell) {
        if (size == used.length) {
            cell.clear();
            throw Limits.tooManyFields();
        }
        cell.listed = true;
        if (cell.onCollision != null) {
            colliding.add(cell);
        }
        if (used[size] != cell) {
            used[size] = cell;
        }
        size++;
    }

    /** Each repeat of a key rewrites its list, so thousands of them would take quadratic time. */
    void countRepeat(int listBytes) {
        repeatedBytes += listBytes;
        if (repeatedBytes > REPEATED_BYTES) {
            throw new BadRecord("the record repeats one field name too often");
        }
    }
}
