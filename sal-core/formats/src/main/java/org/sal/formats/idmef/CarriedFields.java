package org.sal.formats.idmef;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sal.api.Value;
import org.sal.formats.event.ListText;

/**
 * Fields that have no place in IDMEF, carried in AdditionalData whose meaning is {@code cee:NAME}. A list has {@code
 * cee-list:NAME} and a JSON array. So has text that XML cannot hold, under {@code cee-escaped:NAME}.
 */
final class CarriedFields {
    private static final String ADDITIONAL_DATA = "AdditionalData";
    private static final String PLAIN = "cee:";
    private static final String LIST = "cee-list:";
    private static final String ESCAPED = "cee-escaped:";

    private CarriedFields() {}

    static void add(Element message, String name, Value value) {
        String meaning = PLAIN;
        String text = value.text();
        if (value instanceof Value.Many || !XmlText.canHold(text)) {
            meaning = value instanceof Value.Many ? LIST : ESCAPED;
            text = ListText.write(value.items()).replace("\uFFFE", "\\uFFFE").replace("\uFFFF", "\\uFFFF");
        }
        String type = value instanceof Value.Whole
                ? "integer"
                : value instanceof Value.Decimal
                        ? "real"
                        : value instanceof Value.Flag
                                ? "boolean"
                                : value instanceof Value.Time ? "date-time" : "string";
        Element data = message.add(ADDITIONAL_DATA);
        data.attributes.put("type", type);
        data.attributes.put("meaning", meaning + name);
        data.add(type).text = text;
    }

    /** Removes the carried fields from a message, and returns them. */
    static Map<String, Value> take(Element message) {
        Map<String, Value> fields = new LinkedHashMap<>();
        List<Element> others = new ArrayList<>();
        for (Element data : message.all(ADDITIONAL_DATA)) {
            String meaning = data.attributes.getOrDefault("meaning", "");
            String name = meaning.substring(meaning.indexOf(':') + 1);
            Optional<Value> value = name.isEmpty() || fields.containsKey(name) ? Optional.empty() : read(data, meaning);
            value.ifPresentOrElse(found -> fields.put(name, found), () -> others.add(data));
        }
        message.children.put(ADDITIONAL_DATA, others);
        return fields;
    }

    private static Optional<Value> read(Element data, String meaning) {
        String type = data.attribute("type").orElse("string");
        Optional<String> text = data.firstText(type);
        if (meaning.startsWith(LIST)) {
            return text.flatMap(ListText::read);
        }
        if (meaning.startsWith(ESCAPED)) {
            return text.flatMap(ListText::read).map(list -> list.items().get(0));
        }
        if (!meaning.startsWith(PLAIN)) {
            return Optional.empty();
        }
        boolean literal = type.equals("integer") || type.equals("real") || type.equals("boolean");
        return literal
                ? text.flatMap(found -> ListText.read("[" + found + "]"))
                        .map(list -> list.items().get(0))
                : text.map(Value::of);
    }
}
