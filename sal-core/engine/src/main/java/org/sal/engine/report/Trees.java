package org.sal.engine.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** JSON as trees, for the pictures' data, which is small. */
final class Trees {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Trees() {}

    static ObjectNode object() {
        return JSON.createObjectNode();
    }

    static JsonNode of(Object listOrMap) {
        return JSON.valueToTree(listOrMap);
    }

    static ObjectNode parse(String json) {
        try {
            return JSON.readValue(json, ObjectNode.class);
        } catch (JsonProcessingException broken) {
            throw new IllegalArgumentException("this is not a JSON object: " + broken.getOriginalMessage(), broken);
        }
    }
}
