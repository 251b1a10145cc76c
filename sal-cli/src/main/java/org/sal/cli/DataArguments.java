package org.sal.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.sal.engine.Amounts;
import org.sal.engine.ingest.Input;
import org.sal.engine.store.DurableStore;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.folder.Disk;
import org.sal.storage.folder.FolderOptions;
import picocli.CommandLine.Option;

/** The arguments of every command that uses stored events. */
final class DataArguments {
    @Option(names = "--data", paramLabel = "DIR", description = "The data folder. Default: the variable SAL_DATA.")
    @Nullable
    String data;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description = "How much of a data folder stays in memory, such as 2g. Default: an eighth of the heap.")
    @Nullable
    String memory;

    boolean isGiven() {
        return data != null;
    }

    String name() {
        String name = data != null ? data : System.getenv("SAL_DATA");
        if (name == null || name.isEmpty()) {
            throw new UsageException("name the data folder with --data DIR.");
        }
        return name;
    }

    Path folder() {
        return Path.of(name());
    }

    DurableStore read() {
        return DataFolder.read(disk(), options());
    }

    /** Opens a store that exists, to change it. */
    DurableStore write() {
        return writeFolder();
    }

    DurableStore create() {
        return DataFolder.create(folder(), options());
    }

    DataFolder writeFolder() {
        return DataFolder.write(disk(), options());
    }

    Disk disk() {
        return DataFolder.diskOf(folder());
    }

    FolderOptions options() {
        return memory == null ? FolderOptions.usual() : FolderOptions.withMemory(Amounts.size("--memory", memory));
    }

    /** Leaves out the data folder's own files, which a folder of logs may contain. */
    List<Input> outside(List<Input> inputs) {
        if (!Files.isDirectory(folder().resolve(DataFolder.STORE))) {
            return inputs;
        }
        Path own = folder().resolve(DataFolder.STORE).toAbsolutePath().normalize();
        List<Input> others = inputs.stream()
                .filter(input -> input.path() == null
                        || !input.path().toAbsolutePath().normalize().startsWith(own))
                .toList();
        if (others.isEmpty()) {
            throw new UsageException("the input is the data folder itself; name the logs to import.");
        }
        return others;
    }
}
