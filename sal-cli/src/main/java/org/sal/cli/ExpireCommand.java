package org.sal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.folder.Retention;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "expire",
        sortOptions = false,
        description = "Removes old events from a data folder, but for those that are pinned.")
final class ExpireCommand implements Callable<Integer> {
    @Mixin
    DataArguments data = new DataArguments();

    @Option(
            names = "--older-than",
            paramLabel = "AGE",
            description = "Remove events whose own time is longer ago than this, such as 90d.")
    @Nullable
    String age;

    @Option(
            names = "--max-size",
            paramLabel = "SIZE",
            description = "Remove the oldest events until the rest fit into this, such as 50g.")
    @Nullable
    String size;

    @Option(names = "--dry-run", description = "Say what would be removed, and change nothing.")
    boolean dryRun;

    @Override
    public Integer call() throws IOException {
        Retention retention = Retention.of("--older-than", age, "--max-size", size);
        if (retention.keepsAll()) {
            throw new UsageException("say what is to go, with --older-than, --max-size or both.");
        }
        Retention.Outcome outcome = apply(retention);
        Page page = new Page(Terminal.output());
        page.paragraph(
                "",
                (dryRun ? "Would remove " : "Removed ") + Words.count(outcome.removed(), "event") + ", leaving "
                        + Words.number(outcome.left())
                        + (outcome.pinned() == 0
                                ? "."
                                : "; " + Words.number(outcome.pinned()) + " of those only for a pin."));
        page.flush();
        return 0;
    }

    private Retention.Outcome apply(Retention retention) {
        Optional<ServerClient> server = dryRun ? Optional.empty() : data.server();
        if (server.isPresent()) {
            JsonNode done = server.get().call("POST", ServerClient.route("retention", "age", age, "size", size), null);
            return new Retention.Outcome(
                    done.path("removed").asLong(),
                    done.path("pinned").asLong(),
                    done.path("left").asLong());
        }
        try (DataFolder folder = dryRun ? DataFolder.read(data.disk(), data.options()) : data.writeFolder()) {
            return dryRun ? retention.preview(folder, Instant.now()) : retention.apply(folder);
        }
    }
}
