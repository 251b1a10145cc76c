package org.sal.formats.stencil;

import org.sal.formats.event.Cell;

/** A place in one record where others may have another value of that kind, which is then read into the cell. */
public record Hole(int from, int to, Cell cell, Cell.Kind kind) {
    /** One syntax's way to read them. */
    public interface Reader {
        /** Returns where the value ends, or -1 unless parsing would find one of that kind at this place. */
        int readHole(byte[] bytes, int at, int to, Cell cell, Cell.Kind kind);
    }
}
