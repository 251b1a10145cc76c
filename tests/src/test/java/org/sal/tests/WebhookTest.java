package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sal.api.UsageException;
import org.sal.engine.live.Webhook;
import org.sal.storage.state.StateDatabase;
import org.sal.storage.state.StoredCases;
import org.sal.storage.state.StoredOutbox;

class WebhookTest {
    @Test
    void aMessageIsRetriedWithGrowingPausesAcrossARestartUntilItArrives(@TempDir Path data) throws IOException {
        try (Receiver receiver = new Receiver();
                StateDatabase database = StateDatabase.open(data)) {
            Webhook webhook = new Webhook(new StoredOutbox(database));
            webhook.setTarget(Webhook.Target.of(receiver.url(), 50, "key"));
            new StoredCases(database).announce("abc", "The quick brown fox jumps over the lazy dog");
            receiver.status = 503;
            IntStream.range(0, 8).forEach(second -> webhook.deliver(Stores.NOW.plusSeconds(second)));
            assertThat(receiver.messages).as("at 0, 1, 3 and 7 s").hasSize(4);
            assertThat(webhook.problem()).contains("127.0.0.1 answered with status 503.");

            receiver.status = 200;
            Webhook restarted = new Webhook(new StoredOutbox(database));
            IntStream.range(15, 99).forEach(second -> restarted.deliver(Stores.NOW.plusSeconds(second)));
            assertThat(restarted.waiting()).isZero();
            // As `openssl dgst -sha256 -hmac key` gives it.
            assertThat(receiver.messages)
                    .hasSize(5)
                    .allMatch(message -> message.key().equals("abc")
                            && message.signature()
                                    .equals("sha256=f7bc83f430538424b13298e6aa6fb143ef4d59a14946175997479dbc2d1a3cd8"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"file:///x", "example.org/hook", "http://user:pw@example.org/", ""})
    void onlyAPlainWebAddressIsTaken(String url) {
        assertThatThrownBy(() -> Webhook.Target.of(url, 50, null)).isInstanceOf(UsageException.class);
    }
}
