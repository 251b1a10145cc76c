package org.sal.engine.modules;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.sal.api.AnalysisModule;
import org.sal.api.SalException;
import org.sal.api.Words;
import org.sal.engine.Conflict;

/**
 * The built-in modules, and the uploaded ones that a data folder keeps. A JAR comes and goes whole, in one step, and one
 * that is refused changes nothing. A replaced JAR stays open until the last {@link Lease} on it is closed.
 */
public final class ModuleLibrary {
    private final JarFolder folder;
    private final Quarantine quarantine;

    /** Held for a whole change, which may take long. The object's own lock is held briefly, so jobs never wait for one. */
    private final Object changing = new Object();

    private final List<Lineup> leased = new ArrayList<>();
    private final Map<String, LoadedJar> open = new HashMap<>();
    private @Nullable String arriving;
    private Lineup current;
    private long changes;

    /** {@code removed} names the modules that are gone now. */
    public record ModuleChange(List<ModuleInfo> modules, List<String> removed) {
        public String summary() {
            return Stream.concat(
                            modules.stream().map(module -> module.id() + " " + module.version() + " is loaded."),
                            removed.stream().map(id -> id + " is removed."))
                    .collect(Collectors.joining(" "));
        }
    }

    /** Loads what the server's folder holds. It writes nothing; a JAR that fails to load is listed with the reason. */
    public ModuleLibrary(List<AnalysisModule> builtIn, Path serverFolder, Quarantine quarantine) {
        this.quarantine = quarantine;
        folder = new JarFolder(serverFolder);
        current = new Lineup(builtIn, folder.index().stream().map(this::reload).toList());
    }

    private Lineup.Member reload(JarFolder.Upload upload) {
        try {
            LoadedJar jar = LoadedJar.of(
                    folder.fileOf(upload.hash()),
                    "the JAR of " + Words.list(upload.ids(), 5),
                    upload.hash(),
                    quarantine);
            open.put(upload.hash(), jar);
            return new Lineup.Member(upload, jar, "");
        } catch (SalException refused) {
            return new Lineup.Member(upload, null, String.valueOf(refused.getMessage()));
        }
    }

    public List<ModuleInfo> list() {
        return current().infos().values().stream()
                .map(info -> quarantine
                        .find(info.id(), info.version())
                        .map(Quarantine::sentence)
                        .map(info::with)
                        .orElse(info))
                .toList();
    }

    public Quarantine quarantine() {
        return quarantine;
    }

    /** Grows with every upload and removal. */
    public synchronized long changes() {
        return changes;
    }

    private synchronized Lineup current() {
        return current;
    }

    /** Adds a JAR's modules. Any JAR that shares an id with it goes. */
    public ModuleChange upload(byte[] bytes) {
        String hash = LoadedJar.hashOf(bytes);
        synchronized (changing) {
            try {
                LoadedJar jar = load(hash, bytes);
                JarFolder.Upload upload = new JarFolder.Upload(
                        hash, jar.version(), jar.ids(), Instant.now().truncatedTo(ChronoUnit.SECONDS));
                return changeTo(current().with(new Lineup.Member(upload, jar, "")), jar.ids());
            } finally {
                synchronized (this) {
                    arriving = null;
                    closeUnused();
                }
            }
        }
    }

    /** A JAR that is still open serves again: two loaders of one file would close each other's resources. */
    private LoadedJar load(String hash, byte[] bytes) {
        synchronized (this) {
            arriving = hash;
            LoadedJar known = open.get(hash);
            if (known != null) {
                return known;
            }
        }
        folder.add(hash, bytes);
        LoadedJar jar = LoadedJar.of(folder.fileOf(hash), "the upload", hash, quarantine);
        synchronized (this) {
            open.put(hash, jar);
        }
        return jar;
    }

    /** Removes the JAR that has this module. */
    public ModuleChange remove(String id) {
        synchronized (changing) {
            return changeTo(current().without(id), List.of());
        }
    }

    private ModuleChange changeTo(Lineup next, List<String> added) {
        List<String> removed = current().infos().keySet().stream()
                .filter(id -> !next.infos().containsKey(id))
                .toList();
        folder.setIndex(next.uploads());
        synchronized (this) {
            current = next;
            changes++;
            closeUnused();
        }
        return new ModuleChange(
                list().stream().filter(info -> added.contains(info.id())).toList(), removed);
    }

    private synchronized void closeUnused() {
        Set<String> used = Stream.concat(Stream.of(current), leased.stream())
                .flatMap(lineup -> lineup.uploads().stream())
                .map(JarFolder.Upload::hash)
                .collect(Collectors.toCollection(HashSet::new));
        if (arriving != null) {
            used.add(arriving);
        }
        for (String hash : Set.copyOf(open.keySet())) {
            if (!used.contains(hash)) {
                IOUtils.closeQuietly(requireNonNull(open.remove(hash)).loader());
            }
        }
        folder.keepOnly(used);
    }

    public synchronized Lease lease() {
        leased.add(current);
        return new Lease(current);
    }

    /** The modules as they were when it was taken. */
    public final class Lease implements AutoCloseable {
        private final Lineup lineup;

        private Lease(Lineup lineup) {
            this.lineup = lineup;
        }

        public ModuleRegistry registry() {
            return lineup.registry();
        }

        public String versionOf(String id) {
            return requireNonNull(lineup.infos().get(id)).version();
        }

        /** Refuses a module that is unknown or did not load, and one that is or needs one in quarantine. */
        public void requireRunnable(String id) {
            ModuleInfo info = lineup.infos().get(id);
            if (info != null && info.problem() != null) {
                throw new Conflict(info.problem());
            }
            registry()
                    .inRunningOrder(List.of(id))
                    .forEach(module -> quarantine.requireFree(module.id(), versionOf(module.id())));
        }

        @Override
        public void close() {
            synchronized (ModuleLibrary.this) {
                if (leased.remove(lineup) && !lineup.equals(current) && !leased.contains(lineup)) {
                    closeUnused();
                }
            }
        }
    }
}
