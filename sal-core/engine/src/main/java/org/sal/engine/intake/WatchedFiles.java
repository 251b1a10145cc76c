package org.sal.engine.intake;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sal.engine.FileErrors;

/** Finds the files of a watched path: all that a folder holds, or one file and its rotations. */
final class WatchedFiles {
    /** As in eve.json.1, eve.json-20260401.gz and eve.json.gz. */
    private static final Pattern ROTATION = Pattern.compile("([._-][0-9][0-9T:._-]*)?(\\.gz|\\.zst)?");

    private final Path root;
    private final Path dataFolder;

    /** {@code identity} stays the same when a file is renamed. */
    record Found(Path path, String identity, long bytes, Instant written) {
        static Found of(Path path, BasicFileAttributes about) {
            return new Found(
                    path,
                    Objects.requireNonNullElse(about.fileKey(), path).toString(),
                    about.size(),
                    about.lastModifiedTime().toInstant());
        }
    }

    WatchedFiles(Path root, Path dataFolder) {
        this.root = root;
        this.dataFolder = dataFolder;
    }

    /** Oldest first, without rotations last written before {@code since}. What cannot be looked at goes to {@code problems}. */
    List<Found> list(Instant since, List<String> problems) {
        List<Found> found = new ArrayList<>();
        if (Files.isDirectory(root)) {
            addFolder(root, name -> !name.startsWith("."), found, problems, new HashSet<>());
        } else {
            String own = String.valueOf(root.getFileName());
            Path folder = Objects.requireNonNullElse(root.getParent(), Path.of(""));
            // Whoever may not list the folder may still read the file.
            addFolder(
                    folder,
                    name -> name.startsWith(own)
                            && !name.equals(own)
                            && ROTATION.matcher(name.substring(own.length())).matches(),
                    found,
                    new ArrayList<>(),
                    null);
            found.removeIf(file -> file.written().isBefore(since));
            try {
                BasicFileAttributes about = Files.readAttributes(root, BasicFileAttributes.class);
                if (about.isRegularFile()) {
                    found.add(Found.of(root, about));
                } else {
                    problems.add("cannot follow " + root + ": it is neither a file nor a folder.");
                }
            } catch (IOException unreadable) {
                problems.add(FileErrors.cannot("follow", root, unreadable).getMessage());
            }
        }
        found.sort(Comparator.comparing(Found::written).thenComparing(Found::path));
        return found;
    }

    /** Without {@code foldersSeen} it does not descend. */
    private void addFolder(
            Path folder,
            Predicate<String> wanted,
            List<Found> found,
            List<String> problems,
            @Nullable Set<Path> foldersSeen) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(
                folder, entry -> wanted.test(entry.getFileName().toString()))) {
            if (foldersSeen != null
                    && (Files.isSameFile(folder, dataFolder) || !foldersSeen.add(folder.toRealPath()))) {
                return;
            }
            for (Path entry : entries) {
                try {
                    BasicFileAttributes about = Files.readAttributes(entry, BasicFileAttributes.class);
                    if (about.isRegularFile()) {
                        found.add(Found.of(entry, about));
                    } else if (about.isDirectory() && foldersSeen != null) {
                        addFolder(entry, wanted, found, problems, foldersSeen);
                    }
                } catch (NoSuchFileException rotated) {
                    // The next listing finds it under its new name.
                } catch (IOException unreadable) {
                    problems.add(FileErrors.cannot("follow", entry, unreadable).getMessage());
                }
            }
        } catch (IOException unreadable) {
            problems.add(FileErrors.cannot("follow", folder, unreadable).getMessage());
        } catch (DirectoryIteratorException unreadable) {
            problems.add("cannot follow " + folder + ": " + unreadable.getMessage() + ".");
        }
    }
}
