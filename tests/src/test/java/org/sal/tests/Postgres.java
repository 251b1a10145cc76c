package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.sal.storage.sql.Database;
import org.sal.storage.sql.JdbcUrl;

/** A database of its own in a real PostgreSQL, which the first test starts on loopback and which ends with the tests. */
record Postgres(String url) {
    static final String PASSWORD = "s3cret-word";
    static final Map<String, String> LOGIN = Map.of("SAL_DB_USER", "sal", "SAL_DB_PASSWORD", PASSWORD);

    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static String server;
    private static int databases;

    static synchronized Postgres newDatabase() {
        if (server == null) {
            server = start();
        }
        String name = "test" + ++databases;
        new Postgres(server + "postgres").ask("CREATE DATABASE " + name);
        return new Postgres(server + name);
    }

    Database database() {
        return new Database(new JdbcUrl(url), LOGIN);
    }

    List<String> ask(String sql) {
        try (Connection connection = DriverManager.getConnection(url, "sal", PASSWORD)) {
            return Sql.ask(connection, sql);
        } catch (SQLException failed) {
            throw new IllegalStateException(failed);
        }
    }

    private static String start() {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Path programs = programs();
            Path folder = Files.createTempDirectory("sal-postgres-");
            Path password = Files.writeString(folder.resolve("password"), PASSWORD);
            if (ROOT) {
                succeed(List.of("chown", "-R", "postgres", folder.toString()), folder);
            }
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(programs, folder)));
            succeed(
                    asOwner(
                            programs.resolve("initdb"),
                            "-D",
                            "data",
                            "-U",
                            "sal",
                            "--pwfile",
                            password,
                            "-A",
                            "scram-sha-256",
                            "-E",
                            "UTF8",
                            "--no-locale",
                            "--no-sync"),
                    folder);
            int port = free.getLocalPort();
            free.close();
            String settings = "-p " + port + " -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off";
            succeed(
                    asOwner(programs.resolve("pg_ctl"), "start", "-w", "-D", "data", "-l", "log", "-o", settings),
                    folder);
            return "jdbc:postgresql://127.0.0.1:" + port + "/";
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }

    private static void stop(Path programs, Path folder) {
        Run.of(
                new ProcessBuilder(asOwner(programs.resolve("pg_ctl"), "stop", "-w", "-D", "data", "-m", "immediate"))
                        .directory(folder.toFile()),
                "");
        org.apache.commons.io.FileUtils.deleteQuietly(folder.toFile());
    }

    private static Path programs() {
        File[] versions = Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
        Optional<Path> found = Stream.concat(
                        Stream.of(versions).map(version -> version.toPath().resolve("bin")),
                        Pattern.compile(File.pathSeparator)
                                .splitAsStream(System.getenv("PATH"))
                                .map(Path::of))
                .filter(folder -> Files.isExecutable(folder.resolve("initdb")))
                .findFirst();
        if (found.isEmpty()) {
            Project.skip("a test on PostgreSQL; install the package postgresql");
        }
        return found.orElseThrow();
    }

    /** PostgreSQL refuses to run as root. */
    private static List<String> asOwner(Object... command) {
        return Stream.concat(
                        ROOT ? Stream.of("runuser", "-u", "postgres", "--") : Stream.empty(),
                        Stream.of(command).map(String::valueOf))
                .toList();
    }

    private static void succeed(List<String> command, Path folder) {
        Run run = Run.of(new ProcessBuilder(command).directory(folder.toFile()), "");
        assertThat(run.status()).as(run.out() + run.err()).isZero();
    }
}
