package org.sal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.sal.api.SalException;
import org.sal.api.Words;
import org.sal.engine.Amounts;
import org.sal.engine.backends.Cluster;
import org.sal.engine.backends.Device;
import org.sal.engine.backends.DeviceInfo;
import org.sal.engine.backends.HadoopLibraries;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.StoredEvents;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "doctor",
        sortOptions = false,
        description = "Shows what SAL has to work with: Java, memory, OpenCL devices, Hadoop and the data folder.")
final class DoctorCommand implements Callable<Integer> {
    @Mixin
    DataArguments data = new DataArguments();

    private final Page page = new Page(Terminal.output());

    @Override
    public Integer call() throws IOException {
        Runtime runtime = Runtime.getRuntime();
        section(
                "Java",
                () -> List.of(Runtime.version() + " by " + System.getProperty("java.vendor") + ", on "
                        + System.getProperty("os.name") + " with " + Words.count(runtime.availableProcessors(), "core")
                        + "."));
        section(
                "Memory",
                () -> List.of("SAL may use " + Amounts.size(runtime.maxMemory()) + "; SAL_HEAP sets another size."));
        section("OpenCL", () -> devices(runtime.availableProcessors()));
        section("Hadoop", () -> cluster(runtime.availableProcessors()));
        boolean named =
                data.isGiven() || !System.getenv().getOrDefault("SAL_DATA", "").isEmpty();
        boolean opens = section("Data", () -> named ? stored() : List.of("None is named with --data or SAL_DATA."));
        return opens ? 0 : Sal.FAILED;
    }

    /** Returns whether that part works. */
    private boolean section(String title, Supplier<List<String>> check) throws IOException {
        List<String> sentences;
        boolean works = true;
        try {
            sentences = check.get();
        } catch (SalException problem) {
            sentences = List.of("Not usable: " + problem.getMessage());
            works = false;
        }
        page.heading("", title);
        for (String sentence : sentences) {
            page.paragraph("  ", sentence);
        }
        page.flush();
        return works;
    }

    private static List<String> devices(int threads) {
        try (Device device = Device.open(threads)) {
            List<String> lines = new ArrayList<>();
            for (DeviceInfo info : device.all()) {
                lines.add((lines.size() + 1) + ". " + info.name() + ": " + info.kind() + ", "
                        + Words.count(info.units(), "compute unit") + ", " + Amounts.size(info.memory()) + ", through "
                        + info.platform() + ".");
            }
            lines.add("Kernels run on " + device.info().name()
                    + (lines.size() > 1 ? "; SAL_OPENCL_DEVICE chooses another." : "."));
            return lines;
        }
    }

    private static List<String> cluster(int threads) {
        Path configuration = HadoopLibraries.configuration();
        try (Cluster cluster = HadoopLibraries.load().connect(configuration, threads)) {
            return List.of("Jobs run on " + cluster.description()
                    + (configuration == null
                            ? "; HADOOP_CONF_DIR names a cluster's configuration."
                            : ", as " + configuration + " says."));
        }
    }

    private List<String> stored() {
        try (DurableStore store = data.read();
                StoredEvents events = store.events()) {
            String held = "holds " + Words.count(events.size(), "event");
            return List.of(data.folderIfAny()
                    .map(folder -> folder + " " + held + ", and its disk has "
                            + Amounts.size(folder.toFile().getUsableSpace())
                            + " free. 'sal check' reads every byte of it.")
                    .orElse("The database " + held + "."));
        }
    }
}
