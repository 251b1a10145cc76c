package org.sal.engine.backends;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.sal.engine.FileErrors;
import org.sal.engine.modules.ModuleJars;

/** Where the built product's JARs lie. */
public final class Libraries {
    private Libraries() {}

    /** The engine's own folder, unless the property {@code sal.lib} names another. */
    public static Path folder() {
        String given = System.getProperty("sal.lib");
        return given != null
                ? Path.of(given)
                : ModuleJars.jarOf(Libraries.class).resolveSibling("");
    }

    /** A back end's folder, which only a run that uses it opens. */
    static Path of(String backend) {
        Path folder = folder().resolve(backend);
        if (!Files.isDirectory(folder)) {
            throw new BackendFailure(
                    "this SAL was built without " + folder + "; build all of it, or use --backend cpu.");
        }
        return folder;
    }

    public static List<Path> jarsIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read", folder, unreadable);
        }
    }
}
