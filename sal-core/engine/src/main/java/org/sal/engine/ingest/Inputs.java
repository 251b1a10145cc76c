package org.sal.engine.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.sal.api.Resource;
import org.sal.api.SalException;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.engine.FileErrors;
import org.sal.engine.backends.HadoopLibraries;
import org.sal.formats.pattern.PatternFile;

/** Turns the paths that a user gives into inputs. */
public final class Inputs {
    private static final String STANDARD_INPUT = "-";

    private final Map<Object, Input> found = new LinkedHashMap<>();

    private Inputs() {}

    /** Folders are read at any depth, by name, without hidden entries. A file that is reached twice is read once. */
    public static List<Input> of(List<String> paths) {
        Inputs inputs = new Inputs();
        for (String name : paths) {
            try {
                if (name.equals(STANDARD_INPUT)) {
                    inputs.found.put(name, new Input("(standard input)", null, 0, Instant.now()));
                } else if (Input.isInHdfs(name)) {
                    HadoopLibraries.load()
                            .list(name, HadoopLibraries.configuration())
                            .forEach(file -> inputs.found.putIfAbsent(file.name(), file));
                } else if (name.isEmpty()) {
                    throw new UsageException("a path is empty.");
                } else {
                    inputs.add(Path.of(name), new HashSet<>());
                }
            } catch (InvalidPathException invalid) {
                throw new SalException("cannot read " + name + ": it is not a path on this system.", invalid);
            }
        }
        if (inputs.found.isEmpty()) {
            throw new SalException("there are no files in " + Words.list(paths, 3) + ".");
        }
        return List.copyOf(inputs.found.values());
    }

    /** The content of a file, or of a folder's files, for a module's parameter. */
    public static List<Resource> resources(String path) {
        List<Resource> resources = new ArrayList<>();
        for (Input input : of(List.of(path))) {
            try (InputStream in = input.open()) {
                resources.add(new Resource(input.name(), in.readAllBytes()));
            } catch (IOException unreadable) {
                throw FileErrors.cannot("read", input.name(), unreadable);
            }
        }
        return resources;
    }

    public static PatternFile patterns(String path) {
        Input file = of(List.of(path)).get(0);
        try (InputStream in = file.open()) {
            return PatternFile.read(file.name(), in);
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read", file.name(), unreadable);
        }
    }

    /** Refuses to write over something that is to be read. */
    public static void requireNotAmong(List<Input> inputs, Path output) {
        for (Input input : inputs) {
            try {
                if (input.path() != null && Files.isRegularFile(output) && Files.isSameFile(input.path(), output)) {
                    throw new UsageException(
                            output + " is also an input, and writing would destroy it; name a file outside the input.");
                }
            } catch (IOException unreadable) {
                throw FileErrors.cannot("read", input.name(), unreadable);
            }
        }
    }

    private void add(Path path, Set<Path> foldersSeen) {
        try {
            BasicFileAttributes about = Files.readAttributes(path, BasicFileAttributes.class);
            if (!about.isDirectory()) {
                found.putIfAbsent(
                        about.isRegularFile() ? path.toRealPath() : path,
                        new Input(
                                path.toString(),
                                path,
                                about.size(),
                                about.lastModifiedTime().toInstant()));
            } else if (foldersSeen.add(path.toRealPath())) {
                try (Stream<Path> entries = Files.list(path)) {
                    entries.filter(entry -> !entry.getFileName().toString().startsWith("."))
                            .filter(entry -> Files.isDirectory(entry) || Files.isRegularFile(entry))
                            .sorted()
                            .forEach(entry -> add(entry, foldersSeen));
                }
            }
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read", path, unreadable);
        }
    }
}
