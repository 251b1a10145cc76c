package org.sal.web.inputs;

import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.sal.engine.Amounts;
import org.sal.engine.intake.Intake;
import org.sal.engine.intake.Receipt;
import org.sal.engine.intake.Requests;
import org.sal.formats.ReadOptions;
import org.sal.web.Settings;
import org.sal.web.security.Caller;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** Takes the events that sensors send. */
@RestController
final class HttpInput {
    static final String KIND = "http";

    private final HttpSettings settings;
    private final long mostBytes;
    private final Requests requests;
    private final Admission admission;

    HttpInput(Intake intake, Settings all) {
        settings = all.http();
        mostBytes = Amounts.size("http.size", settings.size());
        requests = new Requests(intake, mostBytes, settings.keys());
        admission = new Admission(settings.requests());
    }

    @Operation(summary = "Store events in any readable format, and answer once they are on the disk")
    @PostMapping("/api/v1/events")
    Receipt send(
            @ParameterObject ReadParameters read,
            @RequestHeader(name = "Idempotency-Key", required = false) @Nullable String key,
            HttpServletRequest request)
            throws IOException {
        String source = KIND + ":" + Caller.current().name();
        return Bodies.read(request, mostBytes, body -> {
            ReadOptions options = read.options(settings.timezone());
            admission.enter(source);
            try {
                return requests.take(source, key == null || key.isBlank() ? null : key, body, options);
            } finally {
                admission.leave(source);
            }
        });
    }
}
