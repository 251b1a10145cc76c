package org.sal.engine.modules;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sal.engine.DurableFiles;
import org.sal.engine.JsonFiles;
import org.sal.engine.store.StoreException;

/** Uploaded JARs on disk, each named by its hash. An index names those in force, so a change takes one step. */
final class JarFolder {
    private final Path folder;

    /** It repeats what the JAR says, so that one that no longer loads can still be listed and removed. */
    record Upload(String hash, String version, List<String> ids, Instant time) {}

    JarFolder(Path serverFolder) {
        folder = serverFolder.resolve("modules");
    }

    List<Upload> index() {
        return JsonFiles.read(folder.resolve("index.json"), Upload[].class)
                .map(List::of)
                .orElse(List.of());
    }

    void setIndex(List<Upload> uploads) {
        JsonFiles.write(folder.resolve("index.json"), uploads);
    }

    Path fileOf(String hash) {
        return folder.resolve(hash + ".jar");
    }

    void add(String hash, byte[] jar) {
        try {
            DurableFiles.replace(fileOf(hash), jar);
        } catch (IOException failed) {
            throw StoreException.cannotWrite(folder, failed);
        }
    }

    void keepOnly(Set<String> hashes) {
        Set<Path> kept = hashes.stream().map(this::fileOf).collect(Collectors.toSet());
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                if (file.toString().endsWith(".jar") && !kept.contains(file)) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException failed) {
            // A JAR that the index does not name does no harm, and the next change tries again.
        }
    }
}
