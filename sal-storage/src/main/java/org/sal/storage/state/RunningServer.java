package org.sal.storage.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.security.cert.CertificateEncodingException;
import java.util.HexFormat;
import java.util.Optional;
import org.sal.engine.DurableFiles;

/**
 * How the commands on this machine reach the server that holds a data folder. Whoever may read the folder may read this.
 *
 * @param token an administrator's, which ends with the process
 * @param certificate the SHA-256 of the server's certificate, or empty without TLS
 */
public record RunningServer(URI address, String token, String certificate) {
    private static Path fileIn(Path dataFolder) {
        return ServerFiles.folderIn(dataFolder).resolve(".running");
    }

    public void announce(Path dataFolder) throws IOException {
        DurableFiles.replace(
                fileIn(dataFolder),
                String.join("\n", address.toString(), token, certificate, identityOf(ProcessHandle.current()))
                        .getBytes(UTF_8));
    }

    public static void withdraw(Path dataFolder) throws IOException {
        Files.deleteIfExists(fileIn(dataFolder));
    }

    /** Nothing if its process has ended, since another may have its port by now. */
    public static Optional<RunningServer> holding(Path dataFolder) {
        try {
            String[] lines = Files.readString(fileIn(dataFolder)).split("\n", -1);
            boolean alive = lines.length == 4
                    && lines[3].matches("[0-9]{1,18} .*")
                    && ProcessHandle.of(Long.parseLong(lines[3].substring(0, lines[3].indexOf(' '))))
                            .map(RunningServer::identityOf)
                            .equals(Optional.of(lines[3]));
            return alive ? Optional.of(new RunningServer(URI.create(lines[0]), lines[1], lines[2])) : Optional.empty();
        } catch (IOException none) {
            return Optional.empty();
        }
    }

    /** An id alone is given out again. */
    private static String identityOf(ProcessHandle process) {
        return process.pid() + " " + process.info().command().orElse("");
    }

    public static String fingerprintOf(Certificate certificate) throws CertificateEncodingException {
        return Secrets.hashOfToken(HexFormat.of().formatHex(certificate.getEncoded()));
    }
}
