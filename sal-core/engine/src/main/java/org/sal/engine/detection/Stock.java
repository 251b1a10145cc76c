package org.sal.engine.detection;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Resource;
import org.sal.engine.DurableFiles;
import org.sal.engine.FileErrors;
import org.sal.engine.JsonFiles;
import org.sal.engine.store.StoreException;

/**
 * A data folder's rule files or feeds at one moment.
 *
 * @param off the names of the files that are not enabled
 * @param skipped the ids of single rules that are not
 */
public record Stock(ShelfKind kind, SortedMap<String, Resource> files, Set<String> off, Set<String> skipped) {
    static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]{0,199}");

    /** Stands for the enabled files in a plan's settings. No path is spelt so. */
    private static final String OWN_FILES = "\0";

    private record Switches(
            @Nullable Set<String> off, @Nullable Set<String> skipped) {}

    public static Stock read(Path serverFolder, ShelfKind kind) {
        SortedMap<String, Resource> files = new TreeMap<>();
        Path folder = serverFolder.resolve(kind.toString());
        if (!Files.isDirectory(folder)) {
            return new Stock(kind, files, Set.of(), Set.of());
        }
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.toList()) {
                String name = entry.getFileName().toString();
                if (NAME.matcher(name).matches() && Files.isRegularFile(entry)) {
                    files.put(name, new Resource(name, Files.readAllBytes(entry)));
                }
            }
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read", folder, unreadable);
        }
        Optional<Switches> switches = JsonFiles.read(switchesIn(serverFolder, kind), Switches.class);
        return new Stock(
                kind,
                files,
                switches.map(Switches::off).orElse(Set.of()),
                switches.map(Switches::skipped).orElse(Set.of()));
    }

    private static Path switchesIn(Path serverFolder, ShelfKind kind) {
        return serverFolder.resolve(kind + ".json");
    }

    /** Writes what differs from the stock before. The switches go first, so that a crash enables nothing by itself. */
    @SuppressWarnings("ReferenceEquality") // A changed file is a new object.
    void write(Path serverFolder, Stock before) {
        Path folder = serverFolder.resolve(kind.toString());
        try {
            DurableFiles.createFolder(folder);
            for (String name : before.files.keySet()) {
                if (!files.containsKey(name)) {
                    Files.deleteIfExists(folder.resolve(name));
                }
            }
            DurableFiles.syncNames(folder);
            JsonFiles.write(switchesIn(serverFolder, kind), new Switches(new TreeSet<>(off), new TreeSet<>(skipped)));
            for (Resource file : files.values()) {
                if (before.files.get(file.name()) != file) {
                    DurableFiles.replace(folder.resolve(file.name()), file.content());
                }
            }
        } catch (IOException failed) {
            throw StoreException.cannotWrite(folder, failed);
        }
    }

    List<Resource> enabled() {
        return files.values().stream()
                .filter(file -> !off.contains(file.name()))
                .toList();
    }

    /** Adds its enabled files and skipped rules to a job's settings, unless those name other files. */
    public void addTo(Map<String, String> settings) {
        if (!enabled().isEmpty() && settings.putIfAbsent(kind.filesSetting(), OWN_FILES + kind) == null) {
            addSkippedTo(settings);
        }
    }

    void addSkippedTo(Map<String, String> settings) {
        if (!skipped.isEmpty()) {
            settings.merge(kind.module + ".skip", listOf(skipped), (given, own) -> given + "," + own);
        }
    }

    static String listOf(Collection<String> ids) {
        return ids.stream().map(id -> id.replace(",", "\\,")).collect(Collectors.joining(","));
    }

    /** The files, if this is the text that {@link #addTo} set. */
    public Optional<List<Resource>> filesNamedBy(String text) {
        return text.equals(OWN_FILES + kind) ? Optional.of(enabled()) : Optional.empty();
    }
}
