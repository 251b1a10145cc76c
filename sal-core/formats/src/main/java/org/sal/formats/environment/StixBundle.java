package org.sal.formats.environment;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads the techniques in a STIX bundle of ATT&amp;CK. */
final class StixBundle {
    private StixBundle() {}

    static void read(OpenFile file, Facts facts) throws IOException {
        long techniques = 0;
        try (JsonParser json = new JsonFactory().createParser(file.text())) {
            while (json.nextToken() != null) {
                if (json.currentToken() == JsonToken.START_ARRAY && "objects".equals(json.currentName())) {
                    while (json.nextToken() == JsonToken.START_OBJECT) {
                        techniques += readObject(json, facts.tactics) ? 1 : 0;
                    }
                }
            }
        } catch (JsonProcessingException broken) {
            throw new Place(
                            file.name(),
                            broken.getLocation() == null
                                    ? 1
                                    : broken.getLocation().getLineNr())
                    .mistake("the JSON is broken or cut off; supply a whole copy.");
        }
        file.count("techniques", techniques);
        if (techniques == 0) {
            file.skip("it is a STIX bundle without ATT&CK techniques, and SAL does not read indicators.");
        }
    }

    private static boolean readObject(JsonParser json, Tactics into) throws IOException {
        String id = null;
        List<String> tactics = new ArrayList<>();
        for (int depth = 1; depth > 0; ) {
            JsonToken token = json.nextToken();
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (token == JsonToken.VALUE_STRING && "phase_name".equals(json.currentName())) {
                tactics.add(json.getText());
            } else if (id == null
                    && token == JsonToken.VALUE_STRING
                    && "external_id".equals(json.currentName())
                    && json.getText().matches("T[0-9]{4}(\\.[0-9]{3})?")) {
                id = json.getText();
            }
        }
        if (id == null || tactics.isEmpty()) {
            return false;
        }
        into.add(id, tactics);
        return true;
    }
}
