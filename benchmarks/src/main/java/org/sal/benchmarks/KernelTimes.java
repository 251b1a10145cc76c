package org.sal.benchmarks;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.sal.api.AnalysisModule;
import org.sal.engine.backends.Device;
import org.sal.engine.jobs.Backend;

/** Prints a table of each module and each kernel, on threads and on this machine's OpenCL device. */
public final class KernelTimes {
    private static final int ROUNDS = 3;

    private KernelTimes() {}

    public static void main(String[] arguments) {
        long start = System.nanoTime();
        try (Device device = Device.open(Work.WORKERS.threads())) {
            System.out.printf(
                    "The device is `%s` (%s), and opens in %.2f s.%n%n",
                    device.info().name(), device.info().platform(), since(start));
            System.out.println("| Work | | Java | OpenCL | Times as fast |\n|---|---|---|---|---|");
            for (Work work : Work.values()) {
                measure(work, device);
            }
        }
    }

    private static void measure(Work work, Device device) {
        Work.Loaded loaded = work.load();
        AnalysisModule module = work.builtIn();
        Map<String, List<KernelCall>> kernels = KernelCall.of(loaded, module);
        Set<String> digests = new HashSet<>();
        compare(
                "`" + work.module + "`, " + work.label + " | the module",
                () -> digests.add(loaded.run(module, Backend.CPU)),
                () -> digests.add(loaded.run(module, Backend.OPENCL)));
        if (digests.size() > 1) {
            throw new IllegalStateException(work.module + " gives another answer on this device");
        }
        kernels.forEach((name, calls) -> compare(
                "| `" + name + "`",
                () -> calls.forEach(KernelCall::runOnThreads),
                () -> calls.forEach(call -> call.runOn(device))));
    }

    /** They take turns, since a machine's speed drifts. The first round only warms them up. */
    private static void compare(String cells, Runnable... sides) {
        double[][] times = new double[sides.length][ROUNDS];
        for (int round = -1; round < ROUNDS; round++) {
            for (int side = 0; side < sides.length; side++) {
                long start = System.nanoTime();
                sides[side].run();
                times[side][Math.max(0, round)] = since(start);
            }
        }
        Stream.of(times).forEach(Arrays::sort);
        double java = times[0][ROUNDS / 2];
        double device = times[1][ROUNDS / 2];
        System.out.printf(
                Locale.ROOT, "| %s | %,.0f ms | %,.0f ms | %.1f |%n", cells, 1000 * java, 1000 * device, java / device);
    }

    private static double since(long start) {
        return (System.nanoTime() - start) / 1e9;
    }
}
