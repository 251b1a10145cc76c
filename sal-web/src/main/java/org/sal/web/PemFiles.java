package org.sal.web;

import java.io.IOException;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Function;
import org.sal.api.SalException;
import org.sal.engine.FileErrors;
import org.springframework.boot.ssl.pem.PemContent;

/** Reads certificates and keys, with errors in the user's words. */
public final class PemFiles {
    private PemFiles() {}

    public static List<X509Certificate> chain(Path file) {
        return read(file, "certificate", PemContent::getCertificates);
    }

    public static PrivateKey key(Path file) {
        return read(file, "private key without a password", PemContent::getPrivateKey);
    }

    private static <T> T read(Path file, String wanted, Function<PemContent, T> part) {
        try {
            return part.apply(PemContent.load(file));
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read", file, unreadable);
        } catch (IllegalStateException none) {
            throw new SalException(file + " holds no " + wanted + " in PEM form.", none);
        }
    }
}
