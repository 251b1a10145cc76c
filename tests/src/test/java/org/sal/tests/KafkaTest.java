package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sal.tests.Served.until;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Two replicas on one topic of a real broker. Each step builds on the one before, as each start takes long. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KafkaTest {
    private static final String TOPIC = "alerts";

    @TempDir
    static Path folder;

    private static Broker broker;
    private static Admin admin;
    private static Served first;
    private static Served second;
    private static List<String> alerts;

    @BeforeAll
    static void start() throws Exception {
        broker = new Broker(folder.resolve("broker"));
        alerts = IntStream.range(0, 6000)
                .mapToObj(n -> ("{\"creation_time\":\"%s\",\"classification_text\":\"Attack %d\",\"severity\":\"high\","
                                + "\"source_address\":\"198.51.100.%d\",\"target_address\":\"192.0.2.%d\"}")
                        .formatted(Stores.NOW.plusSeconds(n), n % 11, n % 7, n % 7))
                .toList();
        Files.writeString(folder.resolve("login.yaml"), """
                kafka:
                  properties:
                    security.protocol: SASL_PLAINTEXT
                    sasl.mechanism: PLAIN
                    sasl.jaas.config: %s username="sal" password="for-tests";
                """.formatted(Broker.LOGIN));
        first = new Served(folder.resolve("first"), "--kafka", "kafka://" + broker.open + "/" + TOPIC);
        second = startSecond();
        admin = Admin.create(Map.of("bootstrap.servers", broker.open));
    }

    private static Served startSecond() {
        return new Served(
                folder.resolve("second"),
                "--kafka",
                "kafka://" + broker.withLogin + "/" + TOPIC,
                "--config",
                folder.resolve("login.yaml"));
    }

    @AfterAll
    static void stop() throws Exception {
        for (AutoCloseable part : Arrays.asList(admin, first, second, broker)) {
            if (part != null) {
                part.close();
            }
        }
    }

    private static void produce(int partitions, List<String> messages) throws Exception {
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", broker.open, "compression.type", "zstd"),
                new StringSerializer(),
                new StringSerializer())) {
            List<Future<?>> sent = new ArrayList<>();
            messages.forEach(message ->
                    sent.add(producer.send(new ProducerRecord<>(TOPIC, sent.size() % partitions, null, message))));
            for (Future<?> acknowledged : sent) {
                acknowledged.get();
            }
        }
    }

    private static String problem(Served server) {
        return server.get("/actuator/health")
                .at("/components/inputs/details/problems/kafka:" + TOPIC)
                .asText();
    }

    private static void create() throws Exception {
        admin.createTopics(List.of(new NewTopic(TOPIC, 2, (short) 1))).all().get();
    }

    @Test
    @Order(1)
    void replicasShowTheSameIncidentsAfterOneWasKilled() throws Exception {
        until("the missing topic to show", () -> problem(first).contains("there is no such topic"));
        create();
        produce(2, alerts.subList(0, 2000));
        until("the second to read", () -> second.total("") > 0);
        produce(2, alerts.subList(2000, 4000));
        second.close();
        admin.createPartitions(Map.of(TOPIC, NewPartitions.increaseTo(3))).all().get();
        produce(3, Arrays.asList("no alert", null));
        produce(3, alerts.subList(4000, 6000));
        second = startSecond();

        Path file = Files.write(folder.resolve("alerts.json"), alerts);
        JsonNode batch = Run.with(Map.of(), "", "analyze", file, "--output", "json")
                .json()
                .at("/results/0");
        assertThat(batch.get("total").asInt()).isPositive();
        for (Served replica : List.of(first, second)) {
            until("the incidents", () -> replica.get("incidents").get("events").asInt() >= 6000);
            assertThat(replica.total("")).isEqualTo(6000);
            assertThat(replica.get("incidents").get("digest")).isEqualTo(batch.get("digest"));
            assertThat(replica.get("rejected").findValuesAsText("text")).containsExactly("no alert");
            assertThat(problem(replica)).isEmpty();
        }
    }

    @Test
    @Order(2)
    void whatTheBrokerDeletesUnreadIsCounted() throws Exception {
        second.close();
        produce(1, alerts.subList(0, 10));
        until("the first to read", () -> first.total("") == 6010);
        admin.deleteRecords(Map.of(new TopicPartition(TOPIC, 0), RecordsToDelete.beforeOffset(-1)))
                .all()
                .get();
        produce(1, alerts.subList(0, 5));
        second = startSecond();
        until("the second to read on", () -> second.total("") == 6005);
        assertThat(second.get("sources").findValuesAsText("dropped")).containsOnlyOnce("10");
        second.close();
    }

    @Test
    @Order(3)
    void aTopicThatIsMadeAnewIsReadFromItsStartAtNewOrigins() throws Exception {
        until("the first to read", () -> first.total("") == 6015);
        admin.deleteTopics(List.of(TOPIC)).all().get();
        create();
        produce(2, alerts.subList(0, 20));
        until("the new topic", () -> first.total("") == 6035);
        Set<String> origins = new HashSet<>();
        first.get("events?limit=10000")
                .get("events")
                .forEach(event -> origins.add(event.get("sal.file") + ":" + event.get("sal.line")));
        assertThat(origins).hasSize(6035);
    }

    @Test
    @Order(5)
    void aWrongSettingEndsTheStartInOneSentence() throws IOException {
        Path settings =
                Files.writeString(folder.resolve("wrong.yaml"), "kafka: {properties: {security.protocoll: SSL}}");
        Run.sal(
                        "serve",
                        "--data",
                        folder.resolve("third"),
                        "--port",
                        0,
                        "--kafka",
                        "kafka://" + broker.open + "/t",
                        "--config",
                        settings)
                .assertFails(2, "no property 'security.protocoll'", "security.protocol");
    }

    @Test
    @Order(4)
    void aLostBrokerShowsInHealthWhichStaysUp() {
        broker.kill();
        until("the loss to show", () -> problem(first).contains("no broker answers"));
        assertThat(first.send("GET", "/actuator/health", null).status()).isEqualTo(200);
    }
}
