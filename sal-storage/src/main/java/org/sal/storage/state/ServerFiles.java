package org.sal.storage.state;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.sal.engine.DurableFiles;

/** What a server keeps in a data folder besides events. Its files are replaced in one step, never changed in place. */
public final class ServerFiles {
    private ServerFiles() {}

    public static Path folderIn(Path dataFolder) {
        return dataFolder.resolve("server");
    }

    /** Copies them as they are now, also while a server runs. Names that start with a dot are of the moment, and left out. */
    public static void copy(Path dataFolder, Path otherDataFolder) throws IOException {
        Path from = folderIn(dataFolder);
        if (!Files.isDirectory(from)) {
            return;
        }
        copyFolder(from, folderIn(otherDataFolder));
        StateDatabase.copy(dataFolder, otherDataFolder);
    }

    private static void copyFolder(Path from, Path to) throws IOException {
        DurableFiles.createFolder(to);
        List<Path> entries;
        try (Stream<Path> listed = Files.list(from)) {
            entries = listed.toList();
        }
        for (Path entry : entries) {
            String name = entry.getFileName().toString();
            if (name.startsWith(".") || name.startsWith(StateDatabase.NAME)) {
                continue;
            }
            try {
                if (Files.isDirectory(entry)) {
                    copyFolder(entry, to.resolve(name));
                } else {
                    DurableFiles.replace(to.resolve(name), Files.readAllBytes(entry));
                }
            } catch (NoSuchFileException removedMeanwhile) {
                // It is no part of the folder any more.
            }
        }
    }
}
