package org.sal.formats.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.Value;
import org.sal.formats.json.JsonValues;

/**
 * One field's type in the file, and how a value is written to it.
 *
 * @param list whether each value is a list of this kind
 * @param scale a decimal's digits after the point
 */
record ParquetColumn(String name, Kind kind, boolean list, int scale) {
    /** The most that DuckDB and Spark read as an exact number. */
    static final int DECIMAL_DIGITS = 38;

    private static final int DECIMAL_BYTES = 16;

    enum Kind {
        TEXT,
        PORT,
        WHOLE,
        DECIMAL,
        FLAG,
        TIME,
        JSON
    }

    /** Standard fields have fixed types, so that several files can be read as one table. */
    static ParquetColumn standard(String name) {
        return switch (name) {
            case Fields.CREATION_TIME -> new ParquetColumn(name, Kind.TIME, false, 0);
            case Fields.SOURCE_PORT, Fields.TARGET_PORT -> new ParquetColumn(name, Kind.PORT, false, 0);
            case Fields.REFERENCE, Fields.TECHNIQUE -> new ParquetColumn(name, Kind.TEXT, true, 0);
            default -> new ParquetColumn(name, Kind.TEXT, false, 0);
        };
    }

    Type type() {
        return list
                ? Types.optionalList()
                        .element(primitive(Type.Repetition.REQUIRED, "element"))
                        .named(name)
                : primitive(Type.Repetition.OPTIONAL, name);
    }

    private PrimitiveType primitive(Type.Repetition repetition, String called) {
        Types.PrimitiveBuilder<PrimitiveType> type = switch (kind) {
            case TEXT -> Types.primitive(PrimitiveTypeName.BINARY, repetition).as(LogicalTypeAnnotation.stringType());
            case JSON -> Types.primitive(PrimitiveTypeName.BINARY, repetition).as(LogicalTypeAnnotation.jsonType());
            case PORT -> Types.primitive(PrimitiveTypeName.INT32, repetition);
            case WHOLE -> Types.primitive(PrimitiveTypeName.INT64, repetition);
            case FLAG -> Types.primitive(PrimitiveTypeName.BOOLEAN, repetition);
            case TIME ->
                Types.primitive(PrimitiveTypeName.INT64, repetition)
                        .as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MICROS));
            case DECIMAL ->
                Types.primitive(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, repetition)
                        .length(DECIMAL_BYTES)
                        .as(LogicalTypeAnnotation.decimalType(scale, DECIMAL_DIGITS));
        };
        return type.named(called);
    }

    /** Writes one row's value with Parquet's two levels: whether it continues a list, and how deep it is present. */
    void write(@Nullable Value value, ColumnWriter out) throws IOException {
        if (value == null) {
            out.writeNull(0, 0);
        } else if (list) {
            List<Value> items = value.items();
            for (int i = 0; i < items.size(); i++) {
                writeItem(items.get(i), out, i == 0 ? 0 : 1, 2);
            }
        } else {
            writeItem(value, out, 0, 1);
        }
    }

    private void writeItem(Value item, ColumnWriter out, int repetition, int definition) throws IOException {
        switch (kind) {
            case TEXT -> out.write(Binary.fromConstantByteArray(item.text().getBytes(UTF_8)), repetition, definition);
            case JSON -> out.write(json(item), repetition, definition);
            case PORT -> out.write((int) ((Value.Whole) item).number(), repetition, definition);
            case WHOLE -> out.write(((Value.Whole) item).number(), repetition, definition);
            case FLAG -> out.write(((Value.Flag) item).set(), repetition, definition);
            case TIME -> out.write(((Value.Time) item).micros(), repetition, definition);
            case DECIMAL -> out.write(decimal(item), repetition, definition);
        }
    }

    private static Binary json(Value value) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try (JsonGenerator json = JsonValues.generator(text)) {
            JsonValues.write(json, value);
        }
        return Binary.fromConstantByteArray(text.toByteArray());
    }

    private Binary decimal(Value value) {
        BigInteger unscaled = new BigDecimal(value.text())
                .setScale(scale, RoundingMode.UNNECESSARY)
                .unscaledValue();
        byte[] shortest = unscaled.toByteArray();
        byte[] padded = new byte[DECIMAL_BYTES];
        Arrays.fill(padded, (byte) (unscaled.signum() < 0 ? -1 : 0));
        System.arraycopy(shortest, 0, padded, DECIMAL_BYTES - shortest.length, shortest.length);
        return Binary.fromConstantByteArray(padded);
    }
}
