package org.sal.cli;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.sal.api.SalException;
import org.sal.api.Words;
import org.sal.engine.Amounts;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.storage.folder.Check;
import org.sal.storage.folder.Disk;
import org.sal.storage.folder.Repair;
import org.sal.storage.state.StateDatabase;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        sortOptions = false,
        description = "Reads every byte of a data folder against its checksum. Exits with 1 on damage.")
final class CheckCommand implements Callable<Integer> {
    @Mixin
    DataArguments data = new DataArguments();

    @Option(
            names = "--set-aside",
            description = "Set damaged files aside, keeping what is whole in them, so that the rest opens.")
    boolean setAside;

    @Override
    public Integer call() throws IOException {
        Disk disk = data.disk();
        Workers workers = Workers.onAllCores();
        Page page = new Page(Terminal.output());
        Check check = check(disk, workers);
        for (Check.Finding damage : check.damaged()) {
            page.heading("", damage.file() + " is damaged: " + damage.what());
            page.paragraph("  ", "It held " + damage.held() + ".");
        }
        page.flush();
        if (setAside && !check.damaged().isEmpty()) {
            page.blankLine();
            for (String sentence : Repair.of(disk, workers, Progress.NONE)) {
                page.paragraph("", sentence);
            }
            Optional<String> state = StateDatabase.setAsideIfDamaged(data.folder());
            if (state.isPresent()) {
                page.paragraph("", state.get());
            }
            check = check(disk, workers);
        }
        for (String note : check.notes()) {
            page.paragraph("", note);
        }
        if (check.damaged().isEmpty()) {
            page.paragraph(
                    "",
                    "The folder is whole: " + Words.count(check.events(), "event") + " in "
                            + Words.count(check.files(), "file") + ", " + Amounts.size(check.bytes()) + ".");
        }
        page.flush();
        if (!check.damaged().isEmpty()) {
            throw new SalException(
                    data.name() + " has " + Words.count(check.damaged().size(), "damaged file")
                            + "; restore a backup, or keep the rest with --set-aside.");
        }
        return 0;
    }

    private Check check(Disk disk, Workers workers) {
        try (TerminalProgress progress = new TerminalProgress()) {
            return Check.of(disk, workers, progress).and(StateDatabase.check(data.folder()));
        }
    }
}
