package org.sal.storage.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sal.api.Fields;
import org.sal.api.Value;
import org.sal.formats.bytes.Bytes;

/** A column of {@code sal_events}, in the table's order: the standard fields, then the constants here. */
record EventColumn(String name, Type type) {
    enum Type {
        TIME,
        TEXT,
        PORT,
        /** Text that is a number wherever it spells one. */
        ID,
        JSON
    }

    static final List<EventColumn> STANDARD = Fields.STANDARD.stream()
            .map(name -> new EventColumn(name, typeOf(name)))
            .toList();

    /** The fields that are not standard. */
    static final EventColumn CUSTOM = new EventColumn("custom", Type.JSON);

    /** See {@link ExactValues}. */
    static final EventColumn EXACT = new EventColumn("exact_values", Type.TEXT);

    static final List<EventColumn> ALL =
            Stream.concat(STANDARD.stream(), Stream.of(CUSTOM, EXACT)).toList();

    /** The names of {@link #ALL}, and then those of the origin's three parts. */
    static final String NAMES = ALL.stream().map(EventColumn::name).collect(Collectors.joining(", "))
            + ", origin_source, origin_line, origin_position";

    private static Type typeOf(String field) {
        return switch (field) {
            case Fields.CREATION_TIME -> Type.TIME;
            case Fields.SOURCE_PORT, Fields.TARGET_PORT -> Type.PORT;
            case Fields.TARGET_USERID, Fields.TARGET_PROCESSID -> Type.ID;
            case Fields.REFERENCE, Fields.TECHNIQUE -> Type.JSON;
            default -> Type.TEXT;
        };
    }

    /** What the text in a column of the type {@code ID} stands for. */
    static Value id(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        long number = Bytes.digits(bytes, 0, bytes.length);
        return number >= 0 && Long.toString(number).equals(text) ? Value.of(number) : Value.of(text);
    }

    String definition(Dialect dialect) {
        return name + " "
                + switch (type) {
                    case TIME -> dialect.timeType;
                    case TEXT, ID -> "text";
                    case PORT -> "integer";
                    case JSON -> dialect.jsonType;
                };
    }
}
