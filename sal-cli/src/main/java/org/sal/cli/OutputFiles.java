package org.sal.cli;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.sal.api.SalException;
import org.sal.engine.FileErrors;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.Inputs;

/** Files that the user asks us to write. */
final class OutputFiles {
    private OutputFiles() {}

    static OutputStream create(Path file, List<Input> inputs) {
        Inputs.requireNotAmong(inputs, file);
        try {
            return new BufferedOutputStream(Files.newOutputStream(file));
        } catch (IOException failed) {
            throw FileErrors.cannot("write", file, failed);
        }
    }

    /** Fails before a long job, not after it, and leaves an earlier file as it is until there is a new one. */
    static void requireWritable(Path file, List<Input> inputs) {
        Inputs.requireNotAmong(inputs, file);
        Path folder = file.toAbsolutePath().getParent();
        if (Files.isDirectory(file)) {
            throw new SalException("cannot write " + file + ": it is a folder.");
        }
        if (folder == null || !Files.isDirectory(folder)) {
            throw new SalException("cannot write " + file + ": its folder does not exist.");
        }
        if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new SalException("cannot write " + file + ": permission is denied.");
        }
    }
}
