package org.sal.engine;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.sal.engine.store.StoreException;

/** Records kept as small JSON files, each replaced in one step. */
public final class JsonFiles {
    private static final ObjectMapper JSON = new ObjectMapper()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
            .registerModule(new SimpleModule()
                    .addSerializer(Instant.class, ToStringSerializer.instance)
                    .addDeserializer(Instant.class, new JsonDeserializer<Instant>() {
                        @Override
                        public Instant deserialize(JsonParser json, DeserializationContext unused) throws IOException {
                            return Instant.parse(json.getText());
                        }
                    }));

    private JsonFiles() {}

    /** Nothing if there is no such file. */
    public static <T> Optional<T> read(Path file, Class<T> type) {
        try {
            return Optional.ofNullable(JSON.readValue(Files.readAllBytes(file), type));
        } catch (NoSuchFileException none) {
            return Optional.empty();
        } catch (JsonProcessingException broken) {
            throw new StoreException(
                    StoreException.Kind.DAMAGED, file + " is damaged; take it from a backup, or remove it.", broken);
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read", file, unreadable);
        }
    }

    public static void write(Path file, Object value) {
        try {
            DurableFiles.replace(file, JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(value));
        } catch (IOException failed) {
            throw StoreException.cannotWrite(file, failed);
        }
    }

    public static String text(Object value) {
        try {
            return JSON.writeValueAsString(value);
        } catch (JsonProcessingException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Throws an {@link IllegalArgumentException} that names the line, if the JSON is broken. */
    public static <T> T parse(String json, Class<T> type) {
        try {
            return JSON.readValue(json, type);
        } catch (JsonProcessingException broken) {
            throw new IllegalArgumentException(
                    "the JSON is broken"
                            + (broken.getLocation() == null
                                    ? ""
                                    : " in line " + broken.getLocation().getLineNr()) + ".",
                    broken);
        }
    }

    /** For such a record that came from a server. */
    public static <T> T convert(JsonNode json, Class<T> type) {
        return JSON.convertValue(json, type);
    }
}
