package org.sal.engine.jobs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sal.api.Resource;
import org.sal.api.SalException;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.api.environment.Environment;
import org.sal.engine.DurableFiles;
import org.sal.engine.FileErrors;
import org.sal.engine.NotFound;
import org.sal.engine.ingest.EnvironmentFiles;
import org.sal.engine.store.StoreException;
import org.sal.formats.Spelling;
import org.sal.formats.environment.BuiltInEnvironment;
import org.sal.formats.environment.EnvironmentReader;
import org.sal.formats.environment.FileSummary;

/** The environment that a data folder keeps, as named files. A change is checked as a whole before any of it is kept. */
public final class EnvironmentHost {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}");

    private final Path folder;
    private volatile EnvironmentFiles read;

    /** Reads what the server's folder holds. */
    public EnvironmentHost(Path serverFolder) {
        folder = serverFolder.resolve("environment");
        try {
            read = read(stored(), Set.of());
        } catch (SalException mistaken) {
            throw new SalException("in " + folder + ": " + mistaken.getMessage(), mistaken);
        }
    }

    /** The same object until the environment changes. */
    public Environment current() {
        EnvironmentFiles now = read;
        return now.files().isEmpty() ? BuiltInEnvironment.INSTANCE : now.merged();
    }

    public EnvironmentFiles files() {
        return read;
    }

    /** Adds or replaces some files and removes others. Files that need each other come and go in one call. */
    public synchronized EnvironmentFiles change(List<Resource> put, List<String> remove) {
        SortedMap<String, Resource> files = stored();
        for (String name : remove) {
            if (files.remove(name) == null) {
                throw new NotFound(
                        "the environment has no file '" + name + "'." + Spelling.suggestion(name, files.keySet()));
            }
        }
        for (Resource file : put) {
            if (!NAME.matcher(file.name()).matches()) {
                throw new UsageException("'" + Words.shorten(file.name(), 120)
                        + "' cannot name a file; use up to 100 letters, digits, dots, hyphens and underscores.");
            }
            files.put(file.name(), file);
        }
        EnvironmentFiles next = read(files, put.stream().map(Resource::name).collect(Collectors.toSet()));
        store(put, remove);
        read = next;
        return next;
    }

    private SortedMap<String, Resource> stored() {
        SortedMap<String, Resource> files = new TreeMap<>();
        if (!Files.isDirectory(folder)) {
            return files;
        }
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.toList()) {
                String name = entry.getFileName().toString();
                if (NAME.matcher(name).matches()) {
                    files.put(name, new Resource(name, Files.readAllBytes(entry)));
                }
            }
            return files;
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read", folder, unreadable);
        }
    }

    private static EnvironmentFiles read(SortedMap<String, Resource> files, Set<String> mustBeUnderstood) {
        EnvironmentReader reader = new EnvironmentReader();
        List<FileSummary> summaries = new ArrayList<>();
        for (Resource file : files.values()) {
            try {
                FileSummary summary = reader.read(file.name(), file.open());
                if (summary.kind() == null && mustBeUnderstood.contains(file.name())) {
                    throw new SalException(summary.warnings().get(0));
                }
                summaries.add(summary);
            } catch (IOException unreadable) {
                throw FileErrors.cannot("read", file.name(), unreadable);
            }
        }
        return new EnvironmentFiles(List.copyOf(summaries), reader.merge());
    }

    private void store(List<Resource> put, List<String> remove) {
        try {
            DurableFiles.createFolder(folder);
            for (String name : remove) {
                Files.delete(folder.resolve(name));
            }
            for (Resource file : put) {
                DurableFiles.replace(folder.resolve(file.name()), file.open().readAllBytes());
            }
            DurableFiles.syncNames(folder);
        } catch (IOException failed) {
            throw StoreException.cannotWrite(folder, failed);
        }
    }
}
