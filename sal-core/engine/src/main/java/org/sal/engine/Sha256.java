package org.sal.engine;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The hash that names content. */
public final class Sha256 {
    private Sha256() {}

    public static MessageDigest start() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("every Java has SHA-256", impossible);
        }
    }

    public static byte[] of(byte[] bytes) {
        return start().digest(bytes);
    }
}
