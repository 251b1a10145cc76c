package org.sal.web;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.storage.state.ServerFiles;
import org.sal.web.inputs.HttpSettings;
import org.sal.web.inputs.InputSettings;
import org.sal.web.inputs.KafkaSettings;
import org.sal.web.inputs.SyslogSettings;
import org.sal.web.inputs.WatchSettings;
import org.sal.web.jobs.JobSettings;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The server's settings, from flags, variables and the configuration file. docs/server.md describes each.
 *
 * @param patience how long a sender may stall
 */
@ConfigurationProperties(prefix = "sal", ignoreUnknownFields = false)
public record Settings(
        String data,
        @DefaultValue("false") boolean demo,
        @DefaultValue("8080") int port,
        @DefaultValue("127.0.0.1") String bind,
        @Nullable String memory,
        @DefaultValue("20s") Duration patience,
        @DefaultValue Admin admin,
        @DefaultValue Tls tls,
        @DefaultValue InputSettings inputs,
        @DefaultValue HttpSettings http,
        @DefaultValue JobSettings jobs,
        @DefaultValue SyslogSettings syslog,
        @DefaultValue WatchSettings watch,
        @DefaultValue KafkaSettings kafka,
        @DefaultValue Keep retention,
        @DefaultValue Live live) {
    /** The administrator's credentials, if they come from outside. */
    public record Admin(@Nullable String token, @Nullable String password) {}

    /** PEM files. */
    public record Tls(
            @Nullable String certificate, @Nullable String key) {}

    /** How long, and how much. */
    public record Keep(
            @Nullable String age,
            @Nullable String size,
            @DefaultValue("5m") String every) {}

    /** {@code set} holds the settings of incidents and its dependencies, as {@code ID.NAME=VALUE}. */
    public record Live(@DefaultValue List<String> set) {}

    public Path folder() {
        return Path.of(data);
    }

    /** For what the server keeps besides events. A backup copies it all, but for names that start with a dot. */
    public Path serverFolder() {
        return ServerFiles.folderIn(folder());
    }
}
