package org.sal.storage.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.event.ListText;
import org.sal.formats.json.JsonValues;

/** Turns a draft into the values of {@link EventColumn#ALL}, for one thread. {@link RowDecoder} undoes it. */
final class RowEncoder {
    private static final Map<String, Integer> POSITIONS =
            Fields.STANDARD.stream().collect(Collectors.toMap(name -> name, Fields.STANDARD::indexOf));
    private static final long FIRST_TIME = Times.micros(Instant.parse("0001-01-01T00:00:00Z"));
    private static final long LAST_TIME = Times.micros(Instant.parse("9999-12-31T23:59:59.999999Z"));

    /** PostgreSQL spells out an exponent, and a JSON number that we read has at most 1,000 characters. */
    private static final int MOST_DIGITS = 400;

    private final ByteArrayOutputStream custom = new ByteArrayOutputStream();
    private final List<Cell> inexact = new ArrayList<>();

    /** Each value is null, a {@code String}, an {@code Instant} or an {@code Integer}, as its column's type asks. */
    @Nullable
    Object[] encode(Draft draft) {
        @Nullable Object[] row = new Object[EventColumn.ALL.size()];
        custom.reset();
        inexact.clear();
        try {
            try (JsonGenerator json = JsonValues.generator(custom)) {
                json.writeStartObject();
                for (int i = 0; i < draft.size(); i++) {
                    Cell cell = draft.cell(i);
                    if (cell.isPresent() && !put(cell, row, json)) {
                        inexact.add(cell);
                    }
                }
                json.writeEndObject();
            }
            row[row.length - 2] = custom.toString(UTF_8);
            row[row.length - 1] = ExactValues.write(inexact);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return row;
    }

    /** Returns whether the value will be read back as it is. */
    private static boolean put(Cell cell, @Nullable Object[] row, JsonGenerator json) throws IOException {
        Value value = cell.value();
        Value near = nearest(value);
        Integer position = POSITIONS.get(cell.name());
        if (position == null) {
            if (cell.name().isEmpty() || !storable(cell.name()).equals(cell.name())) {
                return false;
            }
            json.writeFieldName(cell.name());
            JsonValues.write(json, near);
            return near.equals(value);
        }
        switch (EventColumn.STANDARD.get(position).type()) {
            case TIME -> {
                if (value instanceof Value.Time time && time.micros() >= FIRST_TIME && time.micros() <= LAST_TIME) {
                    row[position] = Times.instant(time.micros());
                }
                return row[position] != null;
            }
            case PORT -> {
                if (value instanceof Value.Whole port && port.number() == (int) port.number()) {
                    row[position] = (int) port.number();
                }
                return row[position] != null;
            }
            case JSON -> {
                row[position] = ListText.write(near.items());
                return value instanceof Value.Many && near.equals(value);
            }
            case ID -> {
                row[position] = near.text();
                return EventColumn.id(near.text()).equals(value);
            }
            default -> {
                row[position] = near.text();
                return value instanceof Value.Text && near.equals(value);
            }
        }
    }

    /** The nearest value that comes back from a JSON column unchanged. */
    private static Value nearest(Value value) {
        if (value instanceof Value.Many many) {
            return new Value.Many(many.items().stream().map(RowEncoder::nearest).toList());
        }
        if (value instanceof Value.Decimal decimal) {
            BigDecimal number = decimal.number();
            if (number.precision() > MOST_DIGITS || Math.abs((long) number.scale()) > MOST_DIGITS) {
                return Value.of(value.text());
            }
            if (number.scale() > 0) {
                return value;
            }
            BigInteger whole = number.toBigIntegerExact();
            return whole.bitLength() < Long.SIZE
                    ? Value.of(whole.longValue())
                    : new Value.Decimal(new BigDecimal(whole));
        }
        return value instanceof Value.Whole || value instanceof Value.Flag ? value : Value.of(storable(value.text()));
    }

    /** PostgreSQL holds neither a NUL nor half of a surrogate pair. */
    private static String storable(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == 0 || Character.isSurrogate(text.charAt(i))) {
                return new String(text.getBytes(UTF_8), UTF_8).replace('\0', '\uFFFD');
            }
        }
        return text;
    }
}
