package org.sal.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.sal.api.Times;
import org.sal.api.Words;
import org.sal.engine.imports.ImportedFile;
import org.sal.engine.imports.Imports;
import org.sal.engine.report.ImportJson;
import org.sal.engine.store.DurableStore;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "imports", sortOptions = false, description = "Lists what was imported, or removes imports.")
final class ImportsCommand implements Callable<Integer> {
    @Mixin
    DataArguments data = new DataArguments();

    @Option(
            names = "--remove",
            paramLabel = "NAME",
            description = "Remove this import's events, pinned ones too, and forget its file; may be repeated.")
    List<String> remove = new ArrayList<>();

    @Option(names = "--output", paramLabel = "FORMAT", description = "One of ${COMPLETION-CANDIDATES}. Default: text.")
    Output output = Output.TEXT;

    @Override
    public Integer call() throws IOException {
        if (!remove.isEmpty()) {
            Terminal.tell("removed " + Words.count(remove(), "event") + ".");
        }
        List<Imports.Entry> imports;
        try (DurableStore store = data.read()) {
            imports = Imports.list(store);
        }
        OutputStream out = Terminal.output();
        if (output == Output.JSON) {
            ImportJson.write(imports, out);
        } else {
            new Page(out)
                    .table(
                            List.of("held", "read", "rejected", "imported (UTC)", "zone", "name"),
                            3,
                            imports.stream().map(ImportsCommand::row).toList());
        }
        out.flush();
        return 0;
    }

    private long remove() {
        Optional<ServerClient> server = data.server();
        if (server.isPresent()) {
            Object[] names =
                    remove.stream().flatMap(name -> Stream.of("name", name)).toArray();
            return server.get()
                    .call("DELETE", ServerClient.route("imports", names), null)
                    .path("removed")
                    .asLong();
        }
        try (DurableStore store = data.write()) {
            return Imports.remove(store, remove);
        }
    }

    private static List<String> row(Imports.Entry entry) {
        ImportedFile file = entry.file();
        return file == null
                ? List.of(Words.number(entry.held()), "", "", "", "", entry.name())
                : List.of(
                        Words.number(entry.held()),
                        Words.number(file.events() + file.rejected()),
                        Words.number(file.rejected()),
                        Times.readable(Times.micros(file.imported())),
                        Objects.toString(file.options().zone(), "UTC"),
                        entry.name());
    }
}
