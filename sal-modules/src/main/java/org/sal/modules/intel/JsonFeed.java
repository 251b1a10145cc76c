package org.sal.modules.intel;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.sal.api.Severity;
import org.sal.modules.common.Json;

/** Finds STIX indicators and MISP attributes in JSON, whichever bundle, envelope or answer of an API holds them. */
final class JsonFeed {
    private static final int DEEPEST = 64;
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
            .build();

    private JsonFeed() {}

    static void read(String text, Feed feed) {
        try (JsonParser parser = JSON.createParser(text)) {
            Stix stix = new Stix(feed);
            try {
                while (parser.nextToken() != null) {
                    visit(Json.read(parser), feed, stix);
                }
                stix.finish();
            } catch (JsonProcessingException broken) {
                feed.refuse(
                        parser.currentLocation().getLineNr(),
                        broken instanceof JsonEOFException
                                        || broken.getOriginalMessage().contains("end-of-input")
                                ? "the JSON ends early; the file looks cut off"
                                : "this is not JSON: "
                                        + broken.getOriginalMessage().split(" \\(for |, from `", 2)[0]);
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static void visit(Json value, Feed feed, Stix stix) {
        if (!value.text().isEmpty()) {
            PlainList.add(
                    value.text(), feed, new Indicator.Context(feed.name, "", Severity.HIGH), "line " + value.line());
        } else if (value.text("id").contains("--") && !value.has("objects")) {
            stix.take(value);
        } else if (value.text("type").equals("indicator") && value.has("pattern")) {
            stix.take(value);
        } else if (value.has("Attribute") || value.has("Object")) {
            Misp.readEvent(value, feed);
        } else if (value.has("to_ids") && value.has("value")) {
            Misp.readEvent(new Json(value.line(), "", List.of(), Map.of("Attribute", value)), feed);
        } else {
            value.items().forEach(item -> visit(item, feed, stix));
            Stream.of("objects", "response", "Event")
                    .filter(value::has)
                    .forEach(name -> visit(value.get(name), feed, stix));
        }
    }
}
