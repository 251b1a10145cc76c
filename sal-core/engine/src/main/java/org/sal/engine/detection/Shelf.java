package org.sal.engine.detection;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Finding;
import org.sal.api.Resource;
import org.sal.api.Result;
import org.sal.api.Snapshot;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.engine.NotFound;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.jobs.Backend;
import org.sal.engine.jobs.Job;
import org.sal.engine.jobs.JobPlan;
import org.sal.engine.modules.ModuleRegistry;
import org.sal.formats.Spelling;
import org.sal.formats.environment.BuiltInEnvironment;

/** A server's rule files or feeds. A change is kept on disk, and counts from the next correlation, for past events too. */
public final class Shelf {
    private static final Pattern RULE_FILE = Pattern.compile("(?i).*\\.(ya?ml|zip|tar|tgz|tar\\.gz|ya?ml\\.gz)");
    private static final Snapshot NO_EVENTS = List::of;

    private final ShelfKind kind;
    private final Path serverFolder;
    private final ModuleRegistry modules;
    private final Workers workers;
    private final Map<String, String> settings;

    /** Those that the server's settings name. They are read at its start. */
    private final List<Resource> configured;

    private volatile Version version;
    private volatile List<Matched> matched = List.of();

    /** A file that is kept. */
    public record Kept(String name, long bytes, boolean enabled) {}

    /**
     * What is kept.
     *
     * @param entries what the enabled files hold; those that cannot be used come first
     * @param disabled the ids of single rules that are switched off
     */
    public record Contents(List<Kept> files, List<Listed> entries, Set<String> disabled) {}

    /**
     * What a file would match, were it enabled.
     *
     * @param events how many were searched
     * @param findings as the module gives them, best first
     */
    public record Trial(long events, List<String> notes, List<Matched> matches, List<Finding> findings) {}

    /** The stock, with what has been made of it so far. */
    private final class Version {
        final Stock stock;
        final Optional<JobPlan> plan;
        private @Nullable Contents contents;

        Version(Stock stock) {
            this.stock = stock;
            List<Resource> files = withConfigured(stock.enabled());
            Map<String, String> skipping = new HashMap<>(settings);
            stock.addSkippedTo(skipping);
            plan = files.isEmpty() ? Optional.empty() : Optional.of(planOf(files, skipping));
        }

        synchronized Contents contents() {
            if (contents == null) {
                contents = new Contents(
                        stock.files().values().stream()
                                .map(file -> new Kept(
                                        file.name(),
                                        file.content().length,
                                        !stock.off().contains(file.name())))
                                .toList(),
                        plan.isEmpty() ? List.of() : list(withConfigured(stock.enabled()), settings),
                        stock.skipped());
            }
            return contents;
        }
    }

    /** Of the server's settings for modules, it takes those of its own. A wrong one is refused. */
    Shelf(ShelfKind kind, Path serverFolder, ModuleRegistry modules, Map<String, String> allSettings, Workers workers) {
        this.kind = kind;
        this.serverFolder = serverFolder;
        this.modules = modules;
        this.workers = workers;
        settings = new HashMap<>(allSettings);
        settings.keySet().removeIf(key -> !key.startsWith(kind.module + "."));
        String path = settings.remove(kind.filesSetting());
        configured = path == null ? List.of() : Inputs.resources(path);
        JobPlan unused = planOf(configured, settings);
        version = new Version(Stock.read(serverFolder, kind));
    }

    public ShelfKind kind() {
        return kind;
    }

    public Contents contents() {
        return version.contents();
    }

    /** What the latest correlation saw, best first. */
    public List<Matched> matched() {
        return matched;
    }

    /** The same object until the files change. */
    Optional<JobPlan> plan() {
        return version.plan;
    }

    void ran(List<Finding> ranked) {
        matched = Matched.of(ranked);
    }

    public Resource file(String name) {
        SortedMap<String, Resource> files = version.stock.files();
        return Optional.ofNullable(files.get(name))
                .orElseThrow(() -> new NotFound("there is no file '" + Words.shorten(name, 120) + "' among the " + kind
                        + "." + Spelling.suggestion(name, files.keySet())));
    }

    /**
     * Adds or replaces files, unless nothing in them can be used, and returns what they hold.
     *
     * @param enable whether new files are enabled; one that is replaced stays as it was
     */
    public synchronized List<Listed> put(List<Resource> put, boolean enable) {
        List<Listed> entries = check(put);
        if (entries.stream().allMatch(entry -> entry.problem() != null)) {
            throw new UsageException(
                    entries.isEmpty()
                            ? "there is nothing in "
                                    + Words.list(
                                            put.stream().map(Resource::name).toList(), 3) + " that SAL can read as "
                                    + kind + "."
                            : entries.get(0).complaint() + ".");
        }
        change((files, off, skipped) -> put.forEach(file -> {
            if (files.put(file.name(), file) == null && !enable) {
                off.add(file.name());
            }
        }));
        return entries;
    }

    /** What some files hold, read beside those that are enabled. */
    public List<Listed> check(List<Resource> files) {
        return list(beside(files), onlyThose(files));
    }

    public synchronized void remove(String name) {
        String known = file(name).name();
        change((files, off, skipped) -> {
            files.remove(known);
            off.remove(known);
        });
    }

    public synchronized void enableFiles(List<String> names, boolean enabled) {
        List<String> known = names.stream().map(name -> file(name).name()).toList();
        change((files, off, skipped) -> known.forEach(enabled ? off::remove : off::add));
    }

    /** Switches single rules or filters, in whichever file. */
    public synchronized void enableRules(List<String> ids, boolean enabled) {
        Set<String> known = new HashSet<>(version.stock.skipped());
        contents().entries().stream().filter(entry -> kind == ShelfKind.RULES).forEach(entry -> known.add(entry.id()));
        ids.stream().filter(id -> !known.contains(id)).findFirst().ifPresent(id -> {
            throw new NotFound("no enabled file has a rule with the id '" + Words.shorten(id, 120) + "'.");
        });
        change((files, off, skipped) -> ids.forEach(enabled ? skipped::remove : skipped::add));
    }

    /** Runs a file over some events with the module that runs live, and changes nothing. Enabled filters and mappings apply. */
    public Trial trial(Resource file, Snapshot events) {
        Result result = run(planOf(beside(List.of(file)), onlyThose(List.of(file))), events);
        return new Trial(events.size(), result.notes(), Matched.of(result.findings()), result.findings());
    }

    private interface Change {
        void apply(SortedMap<String, Resource> files, Set<String> off, Set<String> skipped);
    }

    private void change(Change change) {
        Stock before = version.stock;
        Stock next = new Stock(
                kind, new TreeMap<>(before.files()), new HashSet<>(before.off()), new HashSet<>(before.skipped()));
        change.apply(next.files(), next.off(), next.skipped());
        next.write(serverFolder, before);
        version = new Version(next);
    }

    /** A rule may draw on any other file, and a feed on none. */
    private List<Resource> beside(List<Resource> files) {
        files.forEach(file -> requireGoodName(file.name()));
        Map<String, Resource> all = new TreeMap<>();
        if (kind == ShelfKind.RULES) {
            withConfigured(version.stock.enabled()).forEach(file -> all.put(file.name(), file));
        }
        files.forEach(file -> all.put(file.name(), file));
        return List.copyOf(all.values());
    }

    private Map<String, String> onlyThose(List<Resource> files) {
        Map<String, String> only = new HashMap<>(settings);
        if (kind == ShelfKind.RULES) {
            only.put(
                    kind.module + ".only",
                    Stock.listOf(files.stream().map(Resource::name).toList()));
        }
        return only;
    }

    private void requireGoodName(String name) {
        if (!Stock.NAME.matcher(name).matches()) {
            throw new UsageException("'" + Words.shorten(name, 120)
                    + "' cannot name a file; use up to 200 letters, digits, dots, hyphens and underscores.");
        }
        if (kind == ShelfKind.RULES && !RULE_FILE.matcher(name).matches()) {
            throw new UsageException(
                    "'" + name + "' cannot name a file of rules; end it in .yml, .yaml, .zip, .tar or .tar.gz.");
        }
    }

    private List<Resource> withConfigured(List<Resource> files) {
        return Stream.concat(files.stream(), configured.stream()).toList();
    }

    private List<Listed> list(List<Resource> files, Map<String, String> given) {
        Map<String, String> listing = new HashMap<>(given);
        listing.put(kind.module + ".show", "contents");
        return run(planOf(files, listing), NO_EVENTS).findings().stream()
                .map(entry -> Listed.of(entry, kind))
                .toList();
    }

    private JobPlan planOf(List<Resource> files, Map<String, String> given) {
        Map<String, String> all = new HashMap<>(given);
        all.put(kind.filesSetting(), kind.toString());
        return new JobPlan(
                modules, List.of(kind.module), all, Backend.CPU, BuiltInEnvironment.INSTANCE, named -> files);
    }

    private Result run(JobPlan plan, Snapshot events) {
        return new Job(plan, events, workers, Progress.NONE).run().get(0).result();
    }
}
