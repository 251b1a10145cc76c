package org.sal.web.inputs;

import java.time.ZoneId;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How syslog is taken.
 *
 * @param port for UDP and TCP
 * @param bind by default the server's own address
 * @param size the limit of a message
 * @param queue the memory for messages that wait for the disk
 */
public record SyslogSettings(
        @Nullable Integer port,
        @Nullable String bind,
        @DefaultValue Tls tls,
        @DefaultValue("256k") String size,
        @DefaultValue("32m") String queue,
        @DefaultValue("1000") int connections,
        @Nullable ZoneId timezone) {
    private static final int HIGHEST_PORT = 65_535;

    public SyslogSettings {
        if (Stream.of(port, tls.port()).anyMatch(number -> number != null && (number < 0 || number > HIGHEST_PORT))) {
            throw new UsageException("a syslog port must be from 0 to 65,535.");
        }
        if (connections < 1) {
            throw new UsageException("syslog.connections must be at least 1.");
        }
    }

    /**
     * PEM files; by default the certificate and the key are the server's own.
     *
     * @param authority if given, senders must show a certificate that it has signed
     */
    public record Tls(
            @Nullable Integer port,
            @Nullable String certificate,
            @Nullable String key,
            @Nullable String authority) {}
}
