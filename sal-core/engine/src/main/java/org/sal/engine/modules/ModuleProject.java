package org.sal.engine.modules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sal.api.AnalysisModule;
import org.sal.api.UsageException;
import org.sal.engine.FileErrors;

/** Writes a Maven project with one module. It carries the API in a repository of its own, so it needs nothing installed. */
public final class ModuleProject {
    private static final int HASH_DIGITS = 12;

    private final Path folder;
    private final Map<String, String> blanks;

    private ModuleProject(Path folder, Map<String, String> blanks) {
        this.folder = folder;
        this.blanks = blanks;
    }

    /** Returns the module's source file. */
    public static Path write(Path folder, String id) {
        ModuleRegistry.requireValidId(id);
        if (ModuleJars.builtIn().stream().anyMatch(module -> module.id().equals(id))) {
            throw new UsageException("the module " + id + " is built in; choose another id.");
        }
        try {
            requireUnused(folder);
            byte[] api = Files.readAllBytes(ModuleJars.jarOf(AnalysisModule.class));
            // Maven keeps what it has once fetched under a version, so each build of the API needs its own.
            String version =
                    AnalysisModule.API_VERSION + "-" + LoadedJar.hashOf(api).substring(0, HASH_DIGITS);
            String type = Stream.of(id.split("-+"))
                            .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                            .collect(Collectors.joining())
                    + "Module";
            ModuleProject project = new ModuleProject(
                    folder,
                    Map.of(
                            "@ID@",
                            id,
                            "@CLASS@",
                            type,
                            "@API@",
                            Integer.toString(AnalysisModule.API_VERSION),
                            "@API_BUILD@",
                            version));
            project.write("pom.xml", project.filled("pom.xml"));
            project.write("README.md", project.filled("README.md"));
            project.write(".gitignore", "target/\n".getBytes(UTF_8));
            project.write("src/main/resources/" + ModuleJars.SERVICES, ("org.example." + type + "\n").getBytes(UTF_8));
            String artifact = "repository/org/sal/sal-api/" + version + "/sal-api-" + version;
            project.writeWithChecksum(artifact + ".jar", api);
            project.writeWithChecksum(artifact + ".pom", project.filled("api.pom"));
            return project.write("src/main/java/org/example/" + type + ".java", project.filled("Module.java.txt"));
        } catch (IOException failed) {
            throw FileErrors.cannot("write a project in", folder, failed);
        }
    }

    private static void requireUnused(Path folder) throws IOException {
        if (Files.exists(folder)) {
            String[] names = folder.toFile().list();
            if (names == null || names.length > 0) {
                throw new UsageException(folder + " is there already; name a new or empty folder.");
            }
        }
        Files.createDirectories(folder);
    }

    private byte[] filled(String template) throws IOException {
        try (InputStream in = requireNonNull(ModuleProject.class.getResourceAsStream("template/" + template))) {
            String text = new String(in.readAllBytes(), UTF_8);
            for (Map.Entry<String, String> blank : blanks.entrySet()) {
                text = text.replace(blank.getKey(), blank.getValue());
            }
            return text.getBytes(UTF_8);
        }
    }

    /** Maven warns of an artifact that has none. */
    private void writeWithChecksum(String name, byte[] content) throws IOException {
        write(name, content);
        try {
            write(
                    name + ".sha1",
                    HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-1").digest(content))
                            .getBytes(UTF_8));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("every Java has SHA-1", impossible);
        }
    }

    private Path write(String name, byte[] content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(requireNonNull(file.getParent()));
        return Files.write(file, content);
    }
}
