package org.sal.web.inputs;

import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Which topic is read.
 *
 * @param properties for Kafka's client, such as those of TLS and SASL
 */
public record KafkaSettings(
        @Nullable String url,
        @DefaultValue Map<String, String> properties,
        @Nullable String format,
        @Nullable ZoneId timezone) {}
