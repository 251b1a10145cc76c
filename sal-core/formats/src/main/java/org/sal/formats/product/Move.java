package org.sal.formats.product;

import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;

/** One of a {@link Mapper}'s steps that has taken a value to one of our fields, to be repeated on other records' values. */
public final class Move {
    enum Way {
        TEXT,
        ADDRESS,
        PORT,
        TIME
    }

    private final Mapper mapper;
    private final Way way;
    private final Cell from;
    private final Cell to;

    Move(Mapper mapper, Way way, Cell from, Cell to) {
        this.mapper = mapper;
        this.way = way;
        this.from = from;
        this.to = to;
    }

    public Cell from() {
        return from;
    }

    public Cell to() {
        return to;
    }

    Way way() {
        return way;
    }

    /** The same step between other cells. */
    public Move between(Cell newFrom, Cell newTo) {
        return new Move(mapper, way, newFrom, newTo);
    }

    /** False if the step would not take this value, or not whole. */
    public boolean repeat() {
        if (way == Way.TIME) {
            return repeatTime();
        }
        if (way == Way.PORT) {
            long port = Mapper.whole(from);
            to.setNumber(Cell.Kind.WHOLE, port);
            return Mapper.isPort(port);
        }
        to.clear();
        mapper.copyText(to, from);
        if (way == Way.ADDRESS) {
            mapper.shortenIpv6(to);
        }
        return to.isPresent();
    }

    private boolean repeatTime() {
        try {
            to.setNumber(Cell.Kind.TIME, mapper.times.read(from));
            return !Mapper.saysMoreThanItsTime(from);
        } catch (BadRecord leftToTheParser) {
            return false;
        }
    }
}
