package org.sal.web.inputs;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How events are taken over HTTP.
 *
 * @param size the limit of a body of events, packed and unpacked
 * @param importSize the same for a file that is imported
 * @param requests how many bodies are read at a time; by default that follows from the heap
 * @param keys how many idempotency keys are remembered
 */
public record HttpSettings(
        @DefaultValue("256m") String size,
        @DefaultValue("64g") String importSize,
        @Nullable Integer requests,
        @DefaultValue("100000") int keys,
        @Nullable ZoneId timezone) {
    private static final long HEAP_OF_A_REQUEST = 128 << 20;

    int mostRequests() {
        return requests != null
                ? requests
                : (int) Math.max(4, Math.min(64, Runtime.getRuntime().maxMemory() / HEAP_OF_A_REQUEST));
    }

    public HttpSettings {
        if (keys < 1 || (requests != null && requests < 1)) {
            throw new UsageException("http.keys and http.requests must be at least 1.");
        }
    }
}
