package org.sal.web.inputs;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.sal.api.UsageException;
import org.sal.formats.Spelling;

/** A topic, and the properties with which a client reaches it. */
record KafkaTopic(String brokers, String name, Map<String, Object> properties) {
    private static final String BROKER = "(?:[\\w.-]+|\\[[0-9a-fA-F:.]+]):[0-9]{1,5}";
    private static final Pattern ADDRESS =
            Pattern.compile("kafka://(" + BROKER + "(?:," + BROKER + ")*)/([\\w.-]{1,249})");
    private static final Pattern OURS = Pattern.compile(
            "bootstrap\\.servers|group\\..*|enable\\.auto\\.commit|auto\\.offset\\.reset|(key|value)\\.deserializer");

    /** Plug-ins for logins and secrets have properties of their own. */
    private static final Pattern OF_A_PLUG_IN = Pattern.compile("(sasl|ssl|config\\.providers)\\..*");

    static KafkaTopic of(String url, Map<String, String> given) {
        Matcher parts = ADDRESS.matcher(url);
        if (!parts.matches()) {
            // It is not repeated, as it may hold a password.
            throw new UsageException(
                    "Kafka's URL must look like kafka://broker:9092/topic; a login belongs in kafka.properties.");
        }
        given.keySet().forEach(KafkaTopic::requireSettable);
        Map<String, Object> properties = new HashMap<>(Map.of(
                "client.id", "sal",
                "isolation.level", "read_committed",
                "allow.auto.create.topics", "false",
                "enable.metrics.push", "false",
                "max.poll.records", "10000",
                "max.partition.fetch.bytes", Integer.toString(4 << 20),
                "fetch.min.bytes", Integer.toString(1 << 18),
                "fetch.max.wait.ms", "100"));
        properties.putAll(given);
        properties.putAll(Map.of(
                "bootstrap.servers",
                parts.group(1),
                "enable.auto.commit",
                "false",
                "auto.offset.reset",
                "none",
                "key.deserializer",
                ByteArrayDeserializer.class,
                "value.deserializer",
                ByteArrayDeserializer.class));
        try {
            ConsumerConfig unused = new ConsumerConfig(properties);
        } catch (KafkaException wrong) {
            throw new UsageException("kafka.properties: " + wrong.getMessage() + ".");
        }
        return new KafkaTopic(parts.group(1), parts.group(2), Map.copyOf(properties));
    }

    private static void requireSettable(String name) {
        if (OURS.matcher(name).matches()) {
            throw new UsageException(
                    "kafka.properties cannot set " + name + ": SAL keeps its offsets with the events.");
        }
        if (!ConsumerConfig.configNames().contains(name)
                && !OF_A_PLUG_IN.matcher(name).matches()) {
            throw new UsageException("kafka.properties: Kafka's consumer has no property '" + name + "'."
                    + Spelling.suggestion(name, ConsumerConfig.configNames()));
        }
    }

    String source() {
        return KafkaInput.KIND + ":" + name;
    }

    @Override
    public String toString() {
        return "the topic " + name + " at " + brokers;
    }
}
