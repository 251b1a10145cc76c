package org.sal.formats.event;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The finished event of all records that are the same text but for a few holes. Its fixed values were parsed and mapped once.
 * The others are cells that hold what stands in the holes of the record being read.
 */
public final class Stencil {
    private final int index;
    private final String format;
    private final Cell[] fields;
    private final Cell[] values;
    private final BitSet fixed = new BitSet();
    private final Cell time;

    /**
     * @param draft one such record, finished
     * @param varying for some of the draft's cells, its time among them, the cell that will hold their values
     */
    public Stencil(int index, String format, Draft draft, Map<Cell, Cell> varying) {
        this.index = index;
        this.format = format;
        List<Cell> present = new ArrayList<>();
        for (int i = 0; i < draft.size(); i++) {
            if (draft.cell(i).isPresent()) {
                present.add(draft.cell(i));
            }
        }
        fields = present.toArray(new Cell[0]);
        values = new Cell[fields.length];
        for (int i = 0; i < fields.length; i++) {
            Cell value = varying.get(fields[i]);
            fixed.set(i, value == null);
            values[i] = value == null ? fields[i].lastingCopy() : value;
        }
        time = Objects.requireNonNull(varying.get(draft.time()));
    }

    /** A small number that few other stencils have. */
    public int index() {
        return index;
    }

    /** What a person calls the records' format. */
    public String format() {
        return format;
    }

    public int size() {
        return fields.length;
    }

    /** The draft's cell, which names the field but does not hold the value. */
    public Cell field(int position) {
        return fields[position];
    }

    public Cell value(int position) {
        return values[position];
    }

    public boolean isFixed(int position) {
        return fixed.get(position);
    }

    public long time() {
        return time.number();
    }

    /** Leaves the draft as parsing the record would. */
    public void fill(Draft draft) {
        draft.clear();
        for (int i = 0; i < fields.length; i++) {
            fields[i].addValueOf(values[i]);
        }
    }
}
