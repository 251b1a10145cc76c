package org.sal.formats.event;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sal.api.Value;

/** A list of values as a JSON array, which is how a cell and a store's dictionary hold it. */
public final class ListText {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(com.fasterxml.jackson.core.json.JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .build();

    private ListText() {}

    public static String write(List<Value> items) {
        StringBuilder text = new StringBuilder("[");
        for (Value item : items) {
            if (text.length() > 1) {
                text.append(',');
            }
            if (item instanceof Value.Text || item instanceof Value.Time) {
                text.append('"');
                com.fasterxml.jackson.core.io.JsonStringEncoder.getInstance().quoteAsString(item.text(), text);
                text.append('"');
            } else {
                text.append(item.text());
            }
        }
        return text.append(']').toString();
    }

    /** The list, or nothing if the text is not an array of one or more plain values. */
    public static Optional<Value.Many> read(String text) {
        try (JsonParser parser = JSON.createParser(text)) {
            if (parser.nextToken() != JsonToken.START_ARRAY) {
                return Optional.empty();
            }
            List<Value> items = new ArrayList<>();
            while (parser.nextToken().isScalarValue()) {
                Value item = scalar(parser);
                if (item != null) {
                    items.add(item);
                }
            }
            boolean whole = parser.currentToken() == JsonToken.END_ARRAY && parser.nextToken() == null;
            return whole && !items.isEmpty() ? Optional.of(new Value.Many(items)) : Optional.empty();
        } catch (IOException | NumberFormatException notAList) {
            return Optional.empty();
        }
    }

    /** The value of the parser's current token; null and empty text are absent. */
    public static @Nullable Value scalar(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case VALUE_STRING -> parser.getTextLength() == 0 ? null : Value.of(parser.getText());
            case VALUE_NUMBER_INT ->
                parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? new Value.Decimal(parser.getDecimalValue())
                        : Value.of(parser.getLongValue());
            case VALUE_NUMBER_FLOAT ->
                Character.isLetter(parser.getText().charAt(parser.getTextLength() - 1))
                        ? Value.of(parser.getText())
                        : new Value.Decimal(parser.getDecimalValue());
            case VALUE_TRUE, VALUE_FALSE -> new Value.Flag(parser.getBooleanValue());
            default -> null;
        };
    }
}
