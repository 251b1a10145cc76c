package org.sal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.sal.api.Words;
import org.sal.engine.Amounts;
import org.sal.storage.folder.Backup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        sortOptions = false,
        description = "Copies a data folder as it is at this moment, also while it is in use.")
final class BackupCommand implements Callable<Integer> {
    @Parameters(paramLabel = "BACKUP", description = "A new folder.")
    Path backup = Path.of("");

    @Mixin
    DataArguments data = new DataArguments();

    @Override
    public Integer call() throws IOException {
        return copy(data.folder(), backup);
    }

    private static int copy(Path from, Path to) throws IOException {
        Backup copied;
        try (TerminalProgress progress = new TerminalProgress()) {
            copied = Backup.copy(from, to, progress);
        }
        Page page = new Page(Terminal.output());
        page.paragraph(
                "",
                "Copied " + Words.count(copied.events(), "event") + ", " + Amounts.size(copied.bytes()) + ", from "
                        + from + " to " + to + ".");
        page.flush();
        return 0;
    }

    @Command(
            name = "restore",
            sortOptions = false,
            description = "Makes a new data folder from a backup, checking every byte.")
    static final class Restore implements Callable<Integer> {
        @Parameters(paramLabel = "BACKUP", description = "What 'sal backup' wrote.")
        Path backup = Path.of("");

        @Mixin
        DataArguments data = new DataArguments();

        @Override
        public Integer call() throws IOException {
            return copy(backup, data.folder());
        }
    }
}
