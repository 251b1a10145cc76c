package org.sal.opencl;

import static java.util.Objects.requireNonNull;

import com.nativelibs4java.opencl.CLBuildException;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLProgram;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.sal.api.SalException;

/** Compiles each source once. From one process to the next, drivers keep a cache of their own on disk. */
final class Programs {
    private static final int MOST_KEPT = 64;
    private static final int MOST_ERRORS = 3;
    private static final Pattern PLACE = Pattern.compile("(?:error: )?\\S*?:([0-9]+):([0-9]+): (?:error: )?");

    private final CLContext context;
    private final Map<String, CLKernel> bySource = new LinkedHashMap<>(16, 0.75f, true);

    Programs(CLContext context) {
        this.context = context;
    }

    CLKernel of(String name, String source) {
        CLKernel kernel = bySource.computeIfAbsent(source, unseen -> compile(name, source));
        if (bySource.size() > MOST_KEPT) {
            CLKernel oldest =
                    requireNonNull(bySource.remove(bySource.keySet().iterator().next()));
            oldest.release();
            oldest.getProgram().release();
        }
        return kernel;
    }

    private CLKernel compile(String name, String source) {
        CLProgram program = context.createProgram(source);
        // JavaCL's own cache writes into the user's home, and would outlive a change of driver.
        program.setCached(false);
        try {
            CLKernel[] kernels = program.build().createKernels();
            if (kernels.length != 1) {
                throw new SalException(
                        "the kernel " + name + " must have one kernel function, and has " + kernels.length + ".");
            }
            return kernels[0];
        } catch (CLBuildException broken) {
            throw new SalException(
                    "the kernel " + name + " does not compile: " + errorsIn(String.valueOf(broken.getMessage())),
                    broken);
        }
    }

    private static String errorsIn(String log) {
        List<String> errors = log.lines()
                .filter(line -> line.contains("error:"))
                .map(line -> PLACE.matcher(line.strip()).replaceFirst("line $1, column $2: "))
                .distinct()
                .limit(MOST_ERRORS)
                .toList();
        return errors.isEmpty() ? log : String.join("; ", errors) + ".";
    }
}
