package org.sal.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.Callable;
import org.sal.api.Snapshot;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.engine.ingest.Ingest;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.ReadReport;
import org.sal.engine.jobs.JobPlan;
import org.sal.engine.jobs.ModuleRun;
import org.sal.engine.jobs.Trial;
import org.sal.engine.store.EventStore;
import org.sal.storage.memory.MemoryStore;
import org.sal.storage.memory.Shuffled;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "test",
        sortOptions = false,
        customSynopsis = "sal module test [OPTION]... JAR PATH...",
        description =
                "Runs a JAR's modules on alerts, checks their evidence, and sees that shuffling changes no answer.")
final class ModuleTestCommand implements Callable<Integer> {
    private static final int SHOWN = 3;

    @Mixin
    ModuleArguments modules = new ModuleArguments();

    @Mixin
    ReadArguments read = new ReadArguments();

    @Override
    public Integer call() throws IOException {
        if (read.paths.size() < 2 || !read.paths.get(0).endsWith(".jar")) {
            throw new UsageException(
                    "name the module's JAR and then some alerts, as in 'sal module test demo.jar eve.json'.");
        }
        modules.modules.add(0, read.paths.get(0));
        read.paths = read.paths.subList(1, read.paths.size());
        JobPlan plan = modules.plan(modules.environmentFiles(read, null), null);
        List<Input> inputs = read.inputs();
        EventStore store = new MemoryStore();
        ReadReport report;
        try (TerminalProgress progress = new TerminalProgress();
                ReadWarnings warnings = new ReadWarnings(read.rejected, inputs)) {
            report = new Ingest(inputs, read.options(), warnings, progress).into(store::appender, read.workers());
        }
        Snapshot events = store.snapshot();
        List<ModuleRun> runs = Trial.run(plan, events, seed -> Shuffled.of(events, seed), read.workers());
        runs.stream()
                .filter(run -> run.requested() && run.result().findings().isEmpty())
                .forEach(run ->
                        Terminal.tell(run.module() + " finds nothing in these alerts, so the test shows little."));
        OutputStream out = Terminal.output();
        new TextReport(out).write(report, events, events.size(), runs, SHOWN);
        Page page = new Page(out);
        page.blankLine();
        page.heading(
                "",
                "Passed: the evidence adds up, and the answer stayed the same in "
                        + Words.count(Trial.SHUFFLES, "shuffle") + ".");
        page.flush();
        return read.status(report);
    }
}
