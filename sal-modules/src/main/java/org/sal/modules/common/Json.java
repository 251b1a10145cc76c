package org.sal.modules.common;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** A JSON value with the line on which it starts. What it does not have is empty. */
public record Json(int line, String text, List<Json> items, Map<String, Json> members) {
    private static final Json NOTHING = new Json(0, "", List.of(), Map.of());

    /** Reads the value at which the parser stands. */
    public static Json read(JsonParser parser) throws IOException {
        int line = parser.currentTokenLocation().getLineNr();
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<Json> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(parser));
            }
            return new Json(line, "", items, Map.of());
        }
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Json> members = new LinkedHashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                members.put(name, read(parser));
            }
            return new Json(line, "", List.of(), members);
        }
        return parser.currentToken() == JsonToken.VALUE_NULL
                ? NOTHING
                : new Json(line, parser.getText().strip(), List.of(), Map.of());
    }

    public Json get(String name) {
        return members.getOrDefault(name, NOTHING);
    }

    public String text(String name) {
        return get(name).text;
    }

    public boolean has(String name) {
        return members.containsKey(name);
    }

    /** MISP writes flags as true, 1 or "1". */
    public boolean is(String flag, boolean value) {
        return Set.of(Boolean.toString(value), value ? "1" : "0")
                .contains(text(flag).toLowerCase(Locale.ROOT));
    }

    /** An array's items, or this alone. */
    public List<Json> asList() {
        return members.isEmpty() ? items : List.of(this);
    }
}
