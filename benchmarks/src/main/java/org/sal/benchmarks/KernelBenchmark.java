package org.sal.benchmarks;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.sal.engine.backends.Device;

/** For tuning a kernel: all calls that one run of its module makes, transfers included. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class KernelBenchmark {
    @Param({
        "ROCK/NeighbourKernel",
        "ROCK/LinkKernel",
        "QROCK/NeighbourKernel",
        "HMM/TrailKernel",
        "DOMAINS/PairKernel",
        "URLS/PairKernel",
        "JARO_WINKLER/PairKernel"
    })
    public String kernel = "";

    private List<KernelCall> calls = List.of();
    private @Nullable Device device;

    @Setup
    public void record() {
        String[] names = kernel.split("/", -1);
        Work work = Work.valueOf(names[0]);
        calls = Objects.requireNonNull(
                KernelCall.of(work.load(), work.builtIn()).get(names[1]), "the module does not run that kernel");
        device = Device.open(Work.WORKERS.threads());
    }

    @TearDown
    public void close() {
        Objects.requireNonNull(device).close();
    }

    @Benchmark
    public void threads() {
        calls.forEach(KernelCall::runOnThreads);
    }

    @Benchmark
    public void opencl() {
        calls.forEach(call -> call.runOn(Objects.requireNonNull(device)));
    }
}
