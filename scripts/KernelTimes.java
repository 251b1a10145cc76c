import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;
import org.sal.api.*;
import org.sal.api.environment.Environment;
import org.sal.engine.*;
import org.sal.engine.backends.Device;
import org.sal.engine.ingest.*;
import org.sal.engine.jobs.*;
import org.sal.engine.modules.*;
import org.sal.formats.*;
import org.sal.storage.memory.MemoryStore;

/** Times each kernel beside its threaded twin, and each module on both back ends. scripts/measure_kernels runs it. */
public final class KernelTimes {
    private static final int ROUNDS = 3;
    private static final Workers WORKERS = Workers.onAllCores();
    private static final Random RANDOM = new Random(1);
    private static final ModuleRegistry MODULES = new ModuleRegistry(ModuleJars.builtIn());
    private static final String NETWORK = """
            entry: internet
            networks: {internet: 198.0.0.0/8, dmz: 192.0.2.0/24, office: 10.1.0.0/24}
            hosts:
              web: {addresses: [198.51.100.10, 192.0.2.10], vulnerabilities: [CVE-2021-41773, CVE-2021-42013]}
              jump: {addresses: [192.0.2.30, 10.1.0.30], vulnerabilities: [CVE-2019-0708]}
              db: {addresses: [10.1.0.50], vulnerabilities: [CVE-2012-2122]}
            """;

    /** By kernel, the seconds of Java and of the device. */
    private final Map<String, double[]> seconds = new LinkedHashMap<>();

    public static void main(String[] arguments) throws Exception {
        long start = System.nanoTime();
        try (Device device = Device.open(WORKERS.threads())) {
            System.out.printf(
                    "%s (%s), opened in %.2f s, against %d threads. Medians of %d, transfers included.%n%n",
                    device.info().name(), device.info().platform(), since(start), WORKERS.threads(), ROUNDS);
        }
        System.out.println("| Work | | Java | OpenCL | Times as fast |\n|---|---|---|---|---|");
        String fields = IntStream.range(0, 16).mapToObj(i -> "f" + i).collect(Collectors.joining(","));
        IntFunction<String> record =
                row -> RANDOM.ints(16, 0, 3).mapToObj(i -> i == 0 ? "n" : "y").collect(Collectors.joining(","));
        String alike = "fields=" + fields + " similarity=jaccard require=none gap=none threshold=";
        for (int events : List.of(3000, 6000)) {
            measure("%,d events", "rock", fields, events, record, alike + "0.6 clusters=100 largest=20000");
        }
        measure("%,d events, `jaccard`", "qrock", fields, 15_000, record, alike + "0.8");

        List<String> targets = List.of("198.51.100.10", "192.0.2.30", "10.1.0.50");
        measure(
                "%,d alerts of 20,000 sources",
                "hmm",
                "creation_time,classification_text,severity,source_address,target_address",
                200_000,
                row -> (1_773_000_000 + row) + ",Attack,high,"
                        + (row % 50 == 0 ? "192.0.2.10" : "198.18." + RANDOM.nextInt(100) + "." + RANDOM.nextInt(200))
                        + "," + targets.get(RANDOM.nextInt(3)),
                "paths=10");

        IntFunction<String> domain = row -> word(RANDOM.nextInt(7, 14)) + ".com,low";
        IntFunction<String> url = row -> "/shop/" + word(RANDOM.nextInt(60, 100)) + ".php,low";
        String header = "target_name,severity";
        measure("%,d domains", "near-duplicates", header, 100_000, domain, "window=100");
        measure("%,d URLs", "near-duplicates", header, 10_000, url, "window=20");
        measure("%,d domains, `jaro-winkler`", "near-duplicates", header, 50_000, domain, "measure=jaro-winkler threshold=0.95");
    }

    private static String word(int length) {
        return RANDOM.ints(length, 'a', 'z' + 1).mapToObj(Character::toString).collect(Collectors.joining());
    }

    private static void measure(String label, String id, String header, int rows, IntFunction<String> row, String settings)
            throws Exception {
        Snapshot events = load(header + "\n" + IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n")));
        Path description = Files.writeString(Files.createTempFile("sal-", ".yaml"), NETWORK);
        Environment network = EnvironmentFiles.environment(Inputs.of(List.of(description.toString())), System.err::println);
        Files.delete(description);
        Map<String, String> written = Stream.of(settings.split(" "))
                .collect(Collectors.toMap(one -> id + "." + one.split("=")[0], one -> one.split("=")[1]));

        KernelTimes kernels = new KernelTimes();
        ModuleRegistry timed = new ModuleRegistry(List.of(kernels.timed(AnalysisModule.class, MODULES.get(id))));
        Set<String> digests = new HashSet<>();
        BiConsumer<ModuleRegistry, Backend> run = (modules, backend) -> {
            JobPlan plan = new JobPlan(modules, List.of(id), written, backend, network, Inputs::resources);
            digests.add(new Job(plan, events, WORKERS, Progress.NONE).run().get(0).digest());
        };
        run.accept(timed, Backend.OPENCL);
        print(
                "`" + id + "`, " + label.formatted(rows),
                "the module",
                medians(() -> run.accept(MODULES, Backend.CPU), () -> run.accept(MODULES, Backend.OPENCL)));
        kernels.seconds.forEach((kernel, both) -> print("", "`" + kernel + "`", both));
        require(digests.size() == 1, id);
    }

    private static Snapshot load(String csv) throws Exception {
        Path file = Files.writeString(Files.createTempFile("sal-", ".csv"), csv);
        MemoryStore store = new MemoryStore();
        ReadListener strict = new ReadListener() {
            public void warn(String sentence) {}

            public void rejected(Rejection rejection) {
                throw new IllegalStateException(rejection.toString());
            }
        };
        new Ingest(Inputs.of(List.of(file.toString())), ReadOptions.DEFAULT, strict, Progress.NONE).into(store::appender, WORKERS);
        Files.delete(file);
        return store.snapshot();
    }

    /** Passes calls on, and times each kernel that it sees. */
    private <T> T timed(Class<T> type, T real) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
            if (method.getName().equals("equals")) {
                return proxy == arguments[0];
            }
            if (arguments != null && arguments[0] instanceof Context context) {
                arguments[0] = timed(Context.class, context);
            }
            Object result = method.invoke(real, arguments);
            if (arguments != null && arguments[0] instanceof Kernel kernel) {
                time((Compute) real, kernel, (int) arguments[1], (Buffers) arguments[2]);
            }
            return result instanceof Compute compute ? timed(Compute.class, compute) : result;
        }));
    }

    private void time(Compute device, Kernel kernel, int items, Buffers buffers) {
        Object[] arrays = buffers.arguments().stream()
                .map(argument -> argument.role() == Buffers.Role.OUTPUT
                        ? Array.newInstance(argument.array().getClass().getComponentType(), Array.getLength(argument.array()))
                        : argument.array())
                .toArray();
        Buffers twins = new Buffers(arrays);
        int step = items / 4096 + 1;
        Runnable java = () -> WORKERS.forEach((items + step - 1) / step, block -> {
            for (int item = block * step; item < Math.min(items, (block + 1) * step); item++) {
                kernel.run(item, twins);
            }
        });
        java.run();
        String name = kernel.getClass().getSimpleName();
        double[] sum = seconds.computeIfAbsent(name, unseen -> new double[2]);
        double[] both = medians(java, () -> device.run(kernel, items, buffers));
        Arrays.setAll(sum, side -> sum[side] + both[side]);
        require(Arrays.deepEquals(arrays, buffers.arguments().stream().map(Buffers.Argument::array).toArray()), name);
    }

    /** They take turns, since a machine's speed drifts. */
    private static double[] medians(Runnable... sides) {
        double[][] times = new double[sides.length][ROUNDS];
        for (int turn = 0; turn < ROUNDS * sides.length; turn++) {
            long start = System.nanoTime();
            sides[turn % sides.length].run();
            times[turn % sides.length][turn / sides.length] = since(start);
        }
        return Stream.of(times).mapToDouble(side -> DoubleStream.of(side).sorted().toArray()[ROUNDS / 2]).toArray();
    }

    private static double since(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    private static void print(String work, String part, double[] both) {
        System.out.printf("| %s | %s | %,.0f ms | %,.0f ms | %.1f |%n", work, part, 1000 * both[0], 1000 * both[1], both[0] / both[1]);
    }

    private static void require(boolean equal, String what) {
        if (!equal) {
            throw new IllegalStateException(what + " gives another answer on this device");
        }
    }
}
