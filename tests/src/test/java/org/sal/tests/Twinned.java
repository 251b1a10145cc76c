package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.sal.api.AnalysisModule;
import org.sal.api.Buffers;
import org.sal.api.Compute;
import org.sal.api.Context;
import org.sal.api.Kernel;
import org.sal.engine.backends.BackendFailure;
import org.sal.engine.backends.Device;
import org.sal.engine.jobs.Backend;
import org.sal.engine.jobs.ModuleRun;
import org.sal.engine.modules.ModuleRegistry;

/** Runs a built-in module on the device, in batches of a given size, and holds each kernel's bits against its twin's. */
final class Twinned {
    private final long kernelBytes;
    final Set<String> kernels = ConcurrentHashMap.newKeySet();

    Twinned(long kernelBytes) {
        this.kernelBytes = kernelBytes;
    }

    static void requireDevice() {
        try {
            Device.open(2).close();
        } catch (BackendFailure none) {
            Project.skip(none.getMessage());
        }
    }

    /** The digest must be that of threads too. */
    ModuleRun run(Lab lab, String module, String... settings) {
        lab.backend = Backend.OPENCL;
        ModuleRun run = lab.job(
                        new ModuleRegistry(List.of(watched(AnalysisModule.class, Lab.BUILT_IN.get(module)))),
                        module,
                        settings)
                .run()
                .get(0);
        lab.backend = Backend.CPU;
        assertThat(run.digest()).isEqualTo(lab.run(module, settings).digest());
        assertThat(run.backend()).isEqualTo(kernels.isEmpty() ? Backend.CPU : Backend.OPENCL);
        return run;
    }

    private <T> T watched(Class<T> type, T real) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getName().equals("equals")) {
                        return System.identityHashCode(proxy) == System.identityHashCode(arguments[0]);
                    }
                    if (method.getName().equals("kernelBytes")) {
                        return kernelBytes;
                    }
                    if (arguments != null && arguments[0] instanceof Context context) {
                        arguments[0] = watched(Context.class, context);
                    }
                    try {
                        Object result = method.invoke(real, arguments);
                        if (arguments != null && arguments[0] instanceof Kernel kernel) {
                            compareWithTwin(kernel, (int) arguments[1], (Buffers) arguments[2]);
                        }
                        return result instanceof Compute compute ? watched(Compute.class, compute) : result;
                    } catch (InvocationTargetException failed) {
                        throw failed.getCause();
                    }
                }));
    }

    private void compareWithTwin(Kernel kernel, int items, Buffers onDevice) {
        Object[] arrays = onDevice.arguments().stream()
                .map(argument -> argument.role() == Buffers.Role.OUTPUT
                        ? Array.newInstance(
                                argument.array().getClass().getComponentType(), Array.getLength(argument.array()))
                        : argument.array())
                .toArray();
        Buffers inJava = new Buffers(arrays);
        IntStream.range(0, items).forEach(item -> kernel.run(item, inJava));
        for (int index = 0; index < arrays.length; index++) {
            assertThat(onDevice.arguments().get(index).array())
                    .as("%s, buffer %d", kernel, index)
                    .isEqualTo(arrays[index]);
        }
        kernels.add(kernel.getClass().getSimpleName());
    }
}
