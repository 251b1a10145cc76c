package org.sal.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.Deflater;
import javax.tools.ToolProvider;
import org.sal.api.AnalysisModule;
import org.sal.engine.modules.ModuleJars;

/** Compiles modules against the API alone, and packs them as their authors would. */
final class TestJars {
    private static final String SOURCE = """
            import java.util.*;
            import java.util.concurrent.*;
            import java.util.concurrent.locks.*;
            import org.sal.api.*;
            import org.sal.api.environment.*;

            public final class Made implements AnalysisModule {
                public String id() { return "%s"; }
                public String description() { return "For a test."; }
                public Reads reads() { return Reads.EVENTS; }
                public Result run(Context context) { %s }
                %s

                static Result titled(String title) { return Result.of(List.of(Finding.of(title, 1, List.of(), List.of()))); }

                /** Deaf to cancelling, until the test lets it go. */
                static void hangUntil(String property) {
                    System.setProperty(property + ".reached", "true");
                    while (!Boolean.getBoolean(property)) { LockSupport.parkNanos(5_000_000); }
                }
            }
            """;

    private TestJars() {}

    /** A module with the body of its run method, and any further members. */
    static byte[] module(String id, String run, String... members) {
        return jar("1", "1.0", classes(id, run, members));
    }

    static String needs(String id) {
        return "public List<String> dependencies() { return List.of(\"" + id + "\"); }";
    }

    /** A JAR's entries, by name. */
    static Map<String, byte[]> classes(String id, String run, String... members) {
        return Served.unchecked(() -> {
            Path folder = Files.createTempDirectory("sal-test-");
            Path source = Files.writeString(
                    folder.resolve("Made.java"), SOURCE.formatted(id, run, String.join("\n", members)));
            ByteArrayOutputStream errors = new ByteArrayOutputStream();
            int status = ToolProvider.getSystemJavaCompiler()
                    .run(
                            null,
                            null,
                            errors,
                            "-proc:none",
                            "-cp",
                            ModuleJars.jarOf(AnalysisModule.class).toString(),
                            source.toString());
            assertThat(status).as(errors.toString(UTF_8)).isZero();
            Files.delete(source);
            Map<String, byte[]> entries = new TreeMap<>();
            for (File compiled : folder.toFile().listFiles()) {
                entries.put(compiled.getName(), Files.readAllBytes(compiled.toPath()));
                Files.delete(compiled.toPath());
            }
            Files.delete(folder);
            entries.put("META-INF/services/" + AnalysisModule.class.getName(), "Made\n".getBytes(UTF_8));
            return entries;
        });
    }

    /** Not compressed, so that a test can find and damage any byte. */
    static byte[] jar(String api, String version, Map<String, byte[]> entries) {
        return Served.unchecked(() -> {
            String manifest =
                    "Manifest-Version: 1.0\nSal-Api-Version: " + api + "\nImplementation-Version: " + version + "\n";
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (JarOutputStream out =
                    new JarOutputStream(bytes, new Manifest(new ByteArrayInputStream(manifest.getBytes(UTF_8))))) {
                out.setLevel(Deflater.NO_COMPRESSION);
                for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                    out.putNextEntry(new JarEntry(entry.getKey()));
                    out.write(entry.getValue());
                }
            }
            return bytes.toByteArray();
        });
    }
}
