package org.sal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;

/** Text for a person, made harmless and wrapped to the terminal. */
final class Page {
    private final Writer out;
    private final int width = Terminal.width();
    private final boolean colour = Terminal.hasColour();

    Page(OutputStream out) {
        this.out = new OutputStreamWriter(out, UTF_8);
    }

    void heading(String lead, String text) throws IOException {
        write(lead, text, colour ? "\033[1m" : "");
    }

    /** Lines after the first are indented as far as the lead is long. */
    void paragraph(String lead, String text) throws IOException {
        write(lead, text, "");
    }

    void aside(String lead, String text) throws IOException {
        write(lead, text, colour ? "\033[2m" : "");
    }

    void blankLine() throws IOException {
        out.write('\n');
    }

    void flush() throws IOException {
        out.flush();
    }

    private void write(String lead, String text, String style) throws IOException {
        String safe = Terminal.harmless(text);
        int room = width - lead.length();
        int start = 0;
        do {
            int end = safe.length();
            if (end - start > room) {
                int space = safe.lastIndexOf(' ', start + room);
                end = space > start ? space : safe.indexOf(' ', start + room);
                end = end < 0 ? safe.length() : end;
            }
            out.write(style
                    + (start == 0 ? lead : " ".repeat(lead.length()))
                    + safe.substring(start, end)
                    + (style.isEmpty() ? "\n" : "\033[0m\n"));
            start = end + 1;
        } while (start < safe.length());
    }
}
