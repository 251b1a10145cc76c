package org.sal.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.api.AnalysisModule;
import org.sal.api.environment.Environment;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.ingest.EnvironmentFiles;
import org.sal.engine.ingest.Ingest;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.ingest.ReadListener;
import org.sal.engine.jobs.Backend;
import org.sal.engine.jobs.Job;
import org.sal.engine.jobs.JobPlan;
import org.sal.engine.modules.ModuleJars;
import org.sal.engine.modules.ModuleRegistry;
import org.sal.formats.ReadOptions;
import org.sal.storage.memory.MemoryStore;

/** A module, with settings and random events that keep its kernels busy. */
@SuppressWarnings("ImmutableEnumChecker") // Its rows are static methods.
enum Work {
    ROCK("6,000 events", "rock", 6000, Work::votes, alike("0.6") + " clusters=100 largest=20000"),
    QROCK("15,000 events, `jaccard`", "qrock", 15_000, Work::votes, alike("0.8")),
    HMM("200,000 alerts of 20,000 sources", "hmm", 200_000, Work::attack, "paths=10"),
    DOMAINS("100,000 domains", "near-duplicates", 100_000, Work::domain, "window=100"),
    URLS("10,000 URLs", "near-duplicates", 10_000, Work::url, "window=20"),
    JARO_WINKLER(
            "50,000 domains, `jaro-winkler`",
            "near-duplicates",
            50_000,
            Work::domain,
            "measure=jaro-winkler threshold=0.95");

    static final Workers WORKERS = Workers.onAllCores();

    private static final String NETWORK = """
            entry: internet
            networks: {internet: 198.0.0.0/8, dmz: 192.0.2.0/24, office: 10.1.0.0/24}
            hosts:
              web: {addresses: [198.51.100.10, 192.0.2.10], vulnerabilities: [CVE-2021-41773, CVE-2021-42013]}
              jump: {addresses: [192.0.2.30, 10.1.0.30], vulnerabilities: [CVE-2019-0708]}
              db: {addresses: [10.1.0.50], vulnerabilities: [CVE-2012-2122]}
            """;

    final String label;
    final String module;
    private final int events;
    private final Rows rows;
    private final String settings;

    /** Lines of CSV, of which the first is the header. */
    private interface Rows {
        String line(int number, Random random);
    }

    /** Runs the module that it is given, and returns the digest. */
    interface Loaded {
        String run(AnalysisModule module, Backend backend);
    }

    Work(String label, String module, int events, Rows rows, String settings) {
        this.label = label;
        this.module = module;
        this.events = events;
        this.rows = rows;
        this.settings = settings;
    }

    private static String alike(String threshold) {
        return "fields=" + votes(0, new Random(1)) + " similarity=jaccard require=none gap=none threshold=" + threshold;
    }

    private static String votes(int line, Random random) {
        return IntStream.range(0, 16)
                .mapToObj(i -> line == 0 ? "f" + i : random.nextInt(3) == 0 ? "n" : "y")
                .collect(Collectors.joining(","));
    }

    private static String attack(int line, Random random) {
        String source = line % 50 == 0 ? "192.0.2.10" : "198.18." + random.nextInt(100) + "." + random.nextInt(200);
        String target = List.of("198.51.100.10", "192.0.2.30", "10.1.0.50").get(random.nextInt(3));
        return line == 0
                ? "creation_time,classification_text,severity,source_address,target_address"
                : (1_773_000_000 + line) + ",Attack,high," + source + "," + target;
    }

    private static String domain(int line, Random random) {
        return line == 0 ? "target_name,severity" : word(random.nextInt(7, 14), random) + ".com,low";
    }

    private static String url(int line, Random random) {
        return line == 0 ? "target_name,severity" : "/shop/" + word(random.nextInt(60, 100), random) + ".php,low";
    }

    private static String word(int length, Random random) {
        return random.ints(length, 'a', 'z' + 1).mapToObj(Character::toString).collect(Collectors.joining());
    }

    AnalysisModule builtIn() {
        return new ModuleRegistry(ModuleJars.builtIn()).get(module);
    }

    Loaded load() {
        Random random = new Random(1);
        MemoryStore store = new MemoryStore();
        String csv = IntStream.rangeClosed(0, events)
                .mapToObj(line -> rows.line(line, random))
                .collect(Collectors.joining("\n"));
        new Ingest(inputOf("events.csv", csv), ReadOptions.DEFAULT, ReadListener.NOTHING_REJECTED, Progress.NONE)
                .into(store::appender, WORKERS);
        Environment network = EnvironmentFiles.environment(inputOf("network.yaml", NETWORK), System.err::println);
        Map<String, String> written = Stream.of(settings.split(" ", -1))
                .map(setting -> setting.split("=", -1))
                .collect(Collectors.toMap(setting -> module + "." + setting[0], setting -> setting[1]));
        return (given, backend) -> {
            JobPlan plan = new JobPlan(
                    new ModuleRegistry(List.of(given)), List.of(module), written, backend, network, Inputs::resources);
            return new Job(plan, store.snapshot(), WORKERS, Progress.NONE)
                    .run()
                    .get(0)
                    .digest();
        };
    }

    private static List<Input> inputOf(String name, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return List.of(new Input(name, null, bytes.length, Instant.EPOCH, new ByteArrayInputStream(bytes)));
    }
}
