package org.sal.engine.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.Resource;
import org.sal.api.UsageException;

/** A file inside a JSON request, with its content either as text or in Base64. */
public record SentFile(
        @Nullable String name,
        @Nullable String text,
        @Nullable String base64) {
    public static List<Resource> resources(@Nullable List<@Nullable SentFile> files) {
        List<Resource> resources = new ArrayList<>();
        for (SentFile file : files == null ? List.<SentFile>of() : files) {
            if (file == null || file.name == null) {
                throw new UsageException("each file needs a 'name'.");
            }
            resources.add(new Resource(file.name, file.content()));
        }
        return resources;
    }

    private byte[] content() {
        if (text != null && base64 == null) {
            return text.getBytes(UTF_8);
        }
        if (text != null || base64 == null) {
            throw new UsageException("the file " + name + " needs either 'text' or 'base64'.");
        }
        try {
            return Base64.getDecoder().decode(base64.replaceAll("\\s", ""));
        } catch (IllegalArgumentException broken) {
            throw new UsageException("the 'base64' of the file " + name + " is not Base64.");
        }
    }
}
