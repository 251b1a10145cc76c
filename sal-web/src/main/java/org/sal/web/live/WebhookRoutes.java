package org.sal.web.live;

import io.swagger.v3.oas.annotations.Operation;
import java.net.URI;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sal.engine.live.IncidentBook;
import org.sal.engine.live.Webhook;
import org.sal.web.api.Problems;
import org.sal.web.security.Audit;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
@RequestMapping("/api/v1/webhook")
final class WebhookRoutes {

    private final Webhook webhook;

    record Hook(
            @Nullable String url,
            @Nullable Double score,
            @Nullable String secret) {}

    record HookState(
            @Nullable URI url,
            @Nullable Double score,
            boolean signed,
            long waiting,
            @Nullable String problem) {}

    WebhookRoutes(Webhook webhook) {
        this.webhook = webhook;
    }

    @Operation(summary = "The webhook, and how many messages wait")
    @GetMapping
    HookState show() {
        Optional<Webhook.Target> target = webhook.target();
        return new HookState(
                target.map(Webhook.Target::url).orElse(null),
                target.map(Webhook.Target::score).orElse(null),
                target.map(Webhook.Target::secret).isPresent(),
                webhook.waiting(),
                webhook.problem().orElse(null));
    }

    @Operation(summary = "Have each incident posted once, when it reaches a score")
    @PutMapping
    HookState set(@RequestBody Hook hook) {
        Webhook.Target target = Webhook.Target.of(
                Problems.required("url", hook.url),
                Objects.requireNonNullElse(hook.score, IncidentBook.WORTH_A_LOOK),
                hook.secret);
        // The rest of such an address is often its password.
        Audit.note("to " + target.url().getHost() + " from a score of " + target.score());
        webhook.setTarget(target);
        return show();
    }

    @Operation(summary = "Remove the webhook, and drop what waits")
    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void remove() {
        webhook.setTarget(null);
    }

    @Operation(summary = "Send a test message now")
    @PostMapping("/test")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void test() {
        webhook.test().ifPresent(problem -> {
            throw new ResponseStatusException(HttpStatus.BAD_GATEWAY, problem);
        });
    }
}
