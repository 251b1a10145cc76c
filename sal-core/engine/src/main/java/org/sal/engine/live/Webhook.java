package org.sal.engine.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.sal.engine.FileErrors;
import org.sal.engine.NotFound;

/**
 * Posts each announced incident to one address, until it answers with a 2xx. A crash between the answer and our note of it
 * repeats the message, so each has the incident's id as its {@code Idempotency-Key}.
 */
public final class Webhook {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final long LONGEST_PAUSE_SECONDS = 3600;
    private static final int SENT_AT_ONCE = 100;

    /** Where to, and from which score. With a secret, each body is signed. */
    public record Target(URI url, double score, @Nullable String secret) {
        public static Target of(String url, double score, @Nullable String secret) {
            if (!(score >= 0 && score <= 100)) {
                throw new UsageException("'score' must be from 0 to 100.");
            }
            try {
                URI address =
                        HttpRequest.newBuilder(new URI(url.strip())).build().uri();
                if (address.getUserInfo() != null) {
                    throw new UsageException("'url' cannot carry a login; use 'secret', or a token in its path.");
                }
                return new Target(address, score, secret == null || secret.isEmpty() ? null : secret);
            } catch (URISyntaxException | IllegalArgumentException wrong) {
                throw new UsageException("'url' must be an address such as https://example.org/hook.");
            }
        }
    }

    /** A message that has not arrived yet. */
    public record Waiting(String incident, String body, int attempts) {}

    /** Keeps the target and the messages across restarts. */
    public interface Outbox {
        Optional<Target> target();

        /** Makes all that waits due now; null drops it. */
        void setTarget(@Nullable Target target);

        /** Those whose turn came first. */
        List<Waiting> dueBy(Instant time, int most);

        long waiting();

        void arrived(String incident);

        void failed(String incident, Instant nextTry);
    }

    private final Outbox outbox;
    private volatile Optional<Target> target;
    private volatile @Nullable String problem;
    private @Nullable HttpClient client;

    public Webhook(Outbox outbox) {
        this.outbox = outbox;
        target = outbox.target();
    }

    public Optional<Target> target() {
        return target;
    }

    public synchronized void setTarget(@Nullable Target next) {
        outbox.setTarget(next);
        target = Optional.ofNullable(next);
        problem = null;
    }

    public double announcedFrom() {
        return target.map(Target::score).orElse(Double.POSITIVE_INFINITY);
    }

    public long waiting() {
        return outbox.waiting();
    }

    /** Why the last message did not arrive, if it did not. */
    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    /** An id is hexadecimal, so it needs no escaping. */
    static String bodyOf(String id, String incidentJson) {
        return "{\"id\":\"" + id + "\"," + incidentJson.substring(1);
    }

    /** Sends what is due, up to the first failure. Each failure doubles that message's pause. */
    public void deliver(Instant now) {
        for (Waiting message : target.isEmpty() ? List.<Waiting>of() : outbox.dueBy(now, SENT_AT_ONCE)) {
            Optional<Target> to = target;
            if (to.isEmpty()) {
                return;
            }
            String failure = post(to.get(), message.incident, message.body).orElse(null);
            problem = failure;
            if (failure != null) {
                outbox.failed(
                        message.incident,
                        now.plusSeconds(Math.min(LONGEST_PAUSE_SECONDS, 1L << Math.min(message.attempts, 20))));
                return;
            }
            outbox.arrived(message.incident);
        }
    }

    /** Sends a message that says it is a test, and returns why it did not arrive. */
    public Optional<String> test() {
        return post(
                target.orElseThrow(() -> new NotFound("no webhook is set.")),
                "test-" + UUID.randomUUID(),
                "{\"id\":\"test\",\"test\":true,\"title\":\"A test of SAL's webhook\",\"score\":0,\"count\":0,\"reasons\":[]}");
    }

    private Optional<String> post(Target to, String key, String body) {
        byte[] bytes = body.getBytes(UTF_8);
        HttpRequest.Builder request = HttpRequest.newBuilder(to.url)
                .timeout(PATIENCE)
                .POST(HttpRequest.BodyPublishers.ofByteArray(bytes))
                .header("Content-Type", "application/json")
                .header("Idempotency-Key", key);
        if (to.secret != null) {
            request.header("X-Sal-Signature", "sha256=" + signature(to.secret, bytes));
        }
        try {
            HttpResponse<InputStream> response =
                    client().send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            response.body().close();
            return response.statusCode() / 100 == 2
                    ? Optional.empty()
                    : Optional.of(to.url.getHost() + " answered with status " + response.statusCode() + ".");
        } catch (IOException failed) {
            return Optional.of("cannot reach " + to.url.getHost() + ": "
                    + (failed instanceof ConnectException
                            ? "there is no such host, or nothing listens there"
                            : FileErrors.cause(failed))
                    + ".");
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return Optional.of("the server was shut down.");
        }
    }

    private synchronized HttpClient client() {
        if (client == null) {
            client = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(PATIENCE)
                    .build();
        }
        return client;
    }

    private static String signature(String secret, byte[] body) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), mac.getAlgorithm()));
            return HexFormat.of().formatHex(mac.doFinal(body));
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException("every Java has HMAC", impossible);
        }
    }
}
