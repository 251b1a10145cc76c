package org.sal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.sal.api.Words;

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

    /** Aligned columns, of which the first {@code numbers} are aligned to the right. Lines are not wrapped. */
    void table(List<String> header, int numbers, List<List<String>> rows) throws IOException {
        List<List<String>> lines = Stream.concat(Stream.of(header), rows.stream())
                .map(row -> row.stream().map(Words::harmless).toList())
                .toList();
        int[] widths = new int[header.size()];
        lines.forEach(row -> Arrays.setAll(
                widths, column -> Math.max(widths[column], row.get(column).length())));
        for (int i = 0; i < lines.size(); i++) {
            StringJoiner line = new StringJoiner("  ");
            for (int column = 0; column < widths.length; column++) {
                String cell = lines.get(i).get(column);
                String gap = " ".repeat(widths[column] - cell.length());
                line.add(column < numbers ? gap + cell : cell + gap);
            }
            String text = line.toString().stripTrailing();
            out.write(i == 0 && colour ? "\033[1m" + text + "\033[0m\n" : text + "\n");
        }
        flush();
    }

    /** Text with its own line breaks. */
    void lines(String text) throws IOException {
        for (String line : text.lines().toList()) {
            out.write(Words.harmless(line) + "\n");
        }
    }

    void blankLine() throws IOException {
        out.write('\n');
    }

    void flush() throws IOException {
        out.flush();
    }

    private void write(String lead, String text, String style) throws IOException {
        String safe = Words.harmless(text);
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
