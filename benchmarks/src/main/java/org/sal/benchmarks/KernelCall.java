package org.sal.benchmarks;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.sal.api.AnalysisModule;
import org.sal.api.Buffers;
import org.sal.api.Compute;
import org.sal.api.Context;
import org.sal.api.Kernel;
import org.sal.engine.backends.Device;
import org.sal.engine.jobs.Backend;

/** A kernel with the arguments that a module gave it, to be run again. */
record KernelCall(Kernel kernel, int items, Buffers buffers) {
    /** All that the module makes, by the kernel's name. */
    static Map<String, List<KernelCall>> of(Work.Loaded work, AnalysisModule module) {
        Map<String, List<KernelCall>> calls = new LinkedHashMap<>();
        work.run(
                watched(
                        AnalysisModule.class,
                        module,
                        call -> calls.computeIfAbsent(
                                        call.kernel.getClass().getSimpleName(), unseen -> new ArrayList<>())
                                .add(call)),
                Backend.OPENCL);
        return calls;
    }

    private static <T> T watched(Class<T> type, T real, Consumer<KernelCall> seen) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getName().equals("equals")) {
                        return proxy == arguments[0];
                    }
                    if (arguments != null && arguments[0] instanceof Context context) {
                        arguments[0] = watched(Context.class, context, seen);
                    } else if (arguments != null && arguments[0] instanceof Kernel kernel) {
                        seen.accept(new KernelCall(kernel, (int) arguments[1], (Buffers) arguments[2]));
                    }
                    Object result = method.invoke(real, arguments);
                    return result instanceof Compute compute ? watched(Compute.class, compute, seen) : result;
                }));
    }

    void runOn(Device device) {
        device.run(kernel, items, buffers, () -> {});
    }

    void runOnThreads() {
        int step = items / 4096 + 1;
        Work.WORKERS.forEach((items + step - 1) / step, block -> {
            for (int item = block * step; item < Math.min(items, (block + 1) * step); item++) {
                kernel.run(item, buffers);
            }
        });
    }
}
