package org.sal.web.inputs;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The datagrams that Linux has dropped because one of our sockets had no room. Other systems do not tell. */
final class KernelDrops {
    private static final int LOCAL_ADDRESS = 1;
    private static final int INODE = 9;
    private static final int DROPS = 12;

    private final String port;
    private final Set<String> ownFiles = new HashSet<>();
    private long counted;

    /** Of the socket that is bound to this port by now. */
    KernelDrops(int port) {
        this.port = String.format(Locale.ROOT, ":%04X", port);
        for (File open : Objects.requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0])) {
            try {
                ownFiles.add(Files.readSymbolicLink(open.toPath()).toString());
            } catch (IOException closedSince) {
                // Then it is not our socket.
            }
        }
    }

    synchronized long sinceLastAsked() {
        long total = Stream.of("udp", "udp6")
                .flatMap(KernelDrops::rows)
                .map(row -> row.strip().split(" +", -1))
                .filter(cells -> cells.length > DROPS
                        && cells[LOCAL_ADDRESS].endsWith(port)
                        && ownFiles.contains("socket:[" + cells[INODE] + "]"))
                .mapToLong(cells -> Long.parseLong(cells[DROPS]))
                .sum();
        long news = Math.max(0, total - counted);
        counted += news;
        return news;
    }

    private static Stream<String> rows(String table) {
        try {
            return Files.readAllLines(Path.of("/proc/self/net", table)).stream();
        } catch (IOException none) {
            return Stream.empty();
        }
    }
}
