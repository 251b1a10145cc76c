package org.sal.web.inputs;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.Closeable;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.api.Words;
import org.sal.engine.Amounts;
import org.sal.engine.FileErrors;
import org.sal.engine.intake.Intake;
import org.sal.engine.intake.Sources;
import org.sal.engine.intake.SyslogQueue;
import org.sal.formats.InputFormat;
import org.sal.formats.ReadOptions;
import org.sal.web.Settings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Listens for syslog, and stores what has come several times a second. */
@Component
final class SyslogInput implements AutoCloseable {
    static final String KIND = "syslog";

    /** The source for trouble and drops that belong to no known sender. */
    static final String LISTENER = KIND + ":listener";

    private static final Logger LOG = LoggerFactory.getLogger(SyslogInput.class);
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final int MESSAGES_WORTH_A_COMMIT = 2000;
    private static final int SOCKET_BUFFER_BYTES = 8 << 20;
    private static final int BACKLOG = 1000;

    private final Sources sources;
    private final SyslogQueue queue;
    private final SyslogSockets sockets;
    private final Background writer;
    private final List<Closeable> listeners = new ArrayList<>();
    private @Nullable KernelDrops drops;
    private volatile boolean closing;

    SyslogInput(Intake intake, Settings all, MeterRegistry meters) {
        SyslogSettings settings = all.syslog();
        sources = intake.sources();
        queue = new SyslogQueue(
                intake,
                new ReadOptions(
                        InputFormat.SYSLOG,
                        settings.timezone(),
                        0,
                        true,
                        all.inputs().conventions()),
                Amounts.size("syslog.queue", settings.queue()));
        sockets = new SyslogSockets(queue, sources, settings, all.patience());
        writer = new Background(sources);
        String address = Objects.requireNonNullElse(settings.bind(), all.bind());
        if (settings.port() != null) {
            listen(address, settings.port(), this::listenInTheClear);
        }
        if (settings.tls().port() != null) {
            listen(address, settings.tls().port(), at -> {
                int port = accept(SyslogTls.unboundSocket(settings.tls(), all.tls()), at);
                LOG.info("taking syslog over TLS on port {}", port);
            });
        }
        if (!listeners.isEmpty()) {
            Gauge.builder("sal.syslog.waiting", queue::bytes)
                    .baseUnit("bytes")
                    .description("Syslog messages that are received and not yet stored")
                    .register(meters);
            writer.repeat(LISTENER, this::store);
        }
    }

    private static void listen(String address, int port, IOConsumer<InetSocketAddress> binding) {
        try {
            binding.accept(new InetSocketAddress(InetAddress.getByName(address), port));
        } catch (IOException failed) {
            throw new SalException(
                    "cannot listen for syslog on " + address + ", port " + port + ": " + FileErrors.cause(failed) + ".",
                    failed);
        }
    }

    private void listenInTheClear(InetSocketAddress at) throws IOException {
        int port = accept(new ServerSocket(), at);
        DatagramSocket datagrams = new DatagramSocket(new InetSocketAddress(at.getAddress(), port));
        listeners.add(datagrams);
        datagrams.setReceiveBufferSize(SOCKET_BUFFER_BYTES);
        drops = new KernelDrops(port);
        sockets.receive(datagrams);
        LOG.info("taking syslog over UDP and TCP on port {}", port);
    }

    private int accept(ServerSocket listener, InetSocketAddress at) throws IOException {
        listeners.add(listener);
        listener.bind(at, BACKLOG);
        sockets.accept(listener);
        return listener.getLocalPort();
    }

    private Duration store() {
        countKernelDrops();
        try {
            int stored = queue.store();
            if (stored > 0) {
                writer.report(LISTENER, null);
            }
            return stored < MESSAGES_WORTH_A_COMMIT ? PAUSE : Duration.ZERO;
        } catch (RuntimeException failed) {
            if (closing) {
                abandon(failed);
            }
            throw failed;
        }
    }

    private void countKernelDrops() {
        if (drops != null) {
            sources.count(LISTENER, Sources.Outcome.DROPPED, drops.sinceLastAsked());
        }
    }

    private void abandon(RuntimeException cause) {
        int lost = queue.abandon();
        if (lost > 0) {
            LOG.error("{} could not be stored: {}", Words.count(lost, "syslog message"), cause.getMessage());
        }
    }

    @Override
    public void close() {
        closing = true;
        sockets.stop();
        countKernelDrops();
        listeners.forEach(IOUtils::closeQuietly);
        writer.stop();
        try {
            queue.store();
        } catch (SalException refused) {
            abandon(refused);
        }
    }
}
