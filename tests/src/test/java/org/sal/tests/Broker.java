package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.Uuid;

/** A real Kafka broker in a process of its own, on loopback. One port is open, and one wants a password. */
final class Broker implements AutoCloseable {
    static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required";

    final String open;
    final String withLogin;
    private final Path folder;
    private final Process process;

    Broker(Path folder) throws IOException, InterruptedException {
        this.folder = Files.createDirectories(folder);
        InetAddress loopback = InetAddress.getLoopbackAddress();
        String controller;
        try (ServerSocket first = new ServerSocket(0, 1, loopback);
                ServerSocket second = new ServerSocket(0, 1, loopback);
                ServerSocket third = new ServerSocket(0, 1, loopback)) {
            open = "127.0.0.1:" + first.getLocalPort();
            withLogin = "127.0.0.1:" + second.getLocalPort();
            controller = "127.0.0.1:" + third.getLocalPort();
        }
        Files.writeString(folder.resolve("broker.properties"), """
                process.roles=broker,controller
                node.id=1
                log.dirs=log
                listeners=PLAINTEXT://%1$s,SASL_PLAINTEXT://%2$s,CONTROLLER://%3$s
                advertised.listeners=PLAINTEXT://%1$s,SASL_PLAINTEXT://%2$s
                controller.listener.names=CONTROLLER
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
                controller.quorum.voters=1@%3$s
                sasl.enabled.mechanisms=PLAIN
                listener.name.sasl_plaintext.plain.sasl.jaas.config=%4$s user_sal="for-tests";
                broker.session.timeout.ms=60000
                """.formatted(open, withLogin, controller, LOGIN));
        String cluster = Uuid.randomUuid().toString();
        assertThat(java("kafka.tools.StorageTool", "format", "--cluster-id=" + cluster, "-c", "broker.properties")
                        .waitFor())
                .as(this::output)
                .isZero();
        process = java("kafka.Kafka", "broker.properties");
    }

    private Process java(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                Project.ROOT.resolve("tests/broker/target/lib") + "/*"));
        command.addAll(List.of(arguments));
        Process started = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(started::destroyForcibly));
        return started;
    }

    String output() {
        return Served.unchecked(() -> Files.readString(folder.resolve("output")));
    }

    void kill() {
        Served.unchecked(() -> process.destroyForcibly().waitFor());
    }

    @Override
    public void close() {
        kill();
    }
}
