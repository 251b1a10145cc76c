package org.sal.storage.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.sal.engine.Sha256;

/** Makes and hashes passwords and tokens. */
public final class Secrets {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    public static String newToken() {
        return "sal_" + random(32);
    }

    static String newPassword() {
        return random(12);
    }

    private static String random(int bytes) {
        byte[] secret = new byte[bytes];
        RANDOM.nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }

    /** A token is too long to guess, so a fast hash serves. */
    public static String hashOfToken(String token) {
        return HexFormat.of().formatHex(Sha256.of(token.getBytes(UTF_8)));
    }

    /** Names appear in paths and in the audit trail. */
    static String checkedName(@Nullable String name) {
        if (name == null || !name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}._@-]{0,63}")) {
            throw new UsageException(
                    "a name must have 1 to 64 letters, digits or . _ @ -, and start with a letter or digit.");
        }
        return name;
    }
}
