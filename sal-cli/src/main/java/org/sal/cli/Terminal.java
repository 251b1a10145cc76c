package org.sal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import org.sal.api.Words;

/** Standard output and standard error. Log text is written by attackers, so none of it may act on a terminal. */
final class Terminal {
    private static final PrintStream ERRORS = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    private static final int DEFAULT_WIDTH = 110;

    private Terminal() {}

    /** Unlike System.out, it reports a full disk or a closed pipe. */
    static OutputStream output() {
        return new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
    }

    /** Writes a warning or an error. */
    static void tell(String sentence) {
        ERRORS.println((errorsAreWatched() ? "\r\033[K" : "") + "sal: " + Words.harmless(sentence));
    }

    static PrintStream errors() {
        return ERRORS;
    }

    // Java cannot tell which of its streams are terminals, so the launcher does.
    static boolean errorsAreWatched() {
        return Boolean.getBoolean("sal.terminal.errors");
    }

    static boolean outputIsWatched() {
        return Boolean.getBoolean("sal.terminal.output");
    }

    static boolean hasColour() {
        return outputIsWatched() && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    }

    static int width() {
        int columns = Integer.getInteger("sal.terminal.columns", 0);
        return columns < 40 ? DEFAULT_WIDTH : Math.min(columns, 140);
    }
}
