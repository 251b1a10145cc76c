package org.sal.formats.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.formats.Content;
import org.sal.formats.InputFormat;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Encodings;

/** A user's description of line formats. Two are equal if their texts are. */
public final class PatternFile {
    public static final int MOST_BYTES = 32 << 10;
    public static final PatternFile NONE = new PatternFile("", List.of());

    private final String text;
    private final List<LinePattern> patterns;

    private PatternFile(String text, List<LinePattern> patterns) {
        this.text = text;
        this.patterns = patterns;
    }

    /** Throws a {@link SalException} that names the line of a mistake. */
    public static PatternFile of(String name, String text) {
        if (text.length() > MOST_BYTES) {
            throw new SalException(
                    name + " is longer than " + (MOST_BYTES >> 10) + " KiB, which is the limit of a pattern file.");
        }
        return new PatternFile(text, new PatternYaml(name).read(text));
    }

    public static PatternFile read(String name, InputStream in) throws IOException {
        try (Content content = new Content(in, InputFormat.JSONL)) {
            byte[] bytes = content.bytes().readNBytes(4 * MOST_BYTES);
            return of(
                    name,
                    new String(Objects.requireNonNullElse(Encodings.repair(bytes, 0, bytes.length), bytes), UTF_8));
        }
    }

    public String text() {
        return text;
    }

    public List<LinePattern> patterns() {
        return patterns;
    }

    /** Whether a pattern fits a line that has no syslog header. */
    public boolean fits(String text) {
        byte[] bytes = Bytes.of(text.strip());
        MeteredLine line = new MeteredLine();
        line.reset(bytes, 0, bytes.length);
        try {
            return patterns.stream()
                    .anyMatch(pattern -> pattern.program == null && line.matches(pattern.expression.matcher(""), true));
        } catch (MeteredLine.TooCostly toldWhenItIsRead) {
            return true;
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PatternFile that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }
}
