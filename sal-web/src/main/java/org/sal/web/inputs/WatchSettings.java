package org.sal.web.inputs;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Which files and folders are followed.
 *
 * @param settle how long a file must rest before a last record without an end is read
 */
public record WatchSettings(
        @DefaultValue List<String> paths,
        @DefaultValue("5s") Duration settle,
        @Nullable String format,
        @Nullable ZoneId timezone) {}
