package org.sal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.sal.api.SalException;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Encodings;
import org.sal.formats.bytes.Framer;
import org.sal.formats.csv.CsvLayout;
import org.sal.formats.json.EnvelopeFramer;
import org.sal.formats.json.JsonFramer;
import org.sal.formats.lines.LogLines;
import org.sal.formats.pattern.PatternFile;

/** Tells the syntax of a text from its beginning. A few bad lines there do not matter. */
final class SyntaxDetector {
    private static final int LINES_SEARCHED = 200;
    private static final int LINES_ABOVE_DOCUMENT = 5;
    private static final Pattern IDMEF = Pattern.compile("<(\\w+:)?(IDMEF-Message|Alert|Heartbeat)[\\s>/]");
    private static final Pattern JSON_ARRAY = Pattern.compile("\\[\\s*(\\{|]\\s*$)");
    private static final Pattern FULL_ALERT = Pattern.compile("\\[\\*\\*] \\[\\d+:\\d+:\\d+]");

    private final String head;
    private final List<String> lines;
    private final PatternFile patterns;

    private static final class Rare {
        static final Pattern WINDOWS = Pattern.compile(
                "<(\\w{1,30}:)?Event(\\s[^<>]{0,500})?>\\s*+<(\\w{1,30}:)?System[\\s>]|<Events\\s*/?>\\s*+(</Events>)?$|win/2004/08/events/event");
        static final Pattern SNORT_TIME = Pattern.compile("\"timestamp\" ?: ?\"\\d\\d/\\d\\d-");
    }

    SyntaxDetector(byte[] start, Conventions conventions) {
        patterns = conventions.patterns();
        // The head may end inside a character.
        int end = start.length;
        while (start.length == Content.HEAD_BYTES && end > 0 && start[end - 1] < 0) {
            end--;
        }
        byte[] repaired = Bytes.isAscii(start, 0, end) ? null : Encodings.repair(start, 0, end, conventions.encoding());
        String text = new String(repaired == null ? start : repaired, UTF_8)
                .replace("\uFEFF", "")
                .replace("\0", "");
        head = text.strip();
        lines = text.lines().limit(LINES_SEARCHED).toList();
    }

    Syntax detect(InputFormat format) {
        return switch (format) {
            case AUTO -> guess();
            case IDMEF -> Syntax.IDMEF;
            case WINDOWS_XML -> Syntax.windowsXml();
            case EVTX -> throw new SalException("it does not start as an EVTX file does.");
            case SNORT_FULL -> Syntax.SNORT_FULL;
            case PROTOBUF -> Syntax.PROTOBUF;
            case CSV ->
                table().or(() -> CsvLayout.firstLine(lines)).map(Syntax::csv).orElse(Syntax.LINES);
            case SNORT_CSV -> table().map(Syntax::csv).orElse(Syntax.LINES);
            case ZEEK -> zeek().or(this::json).orElse(Syntax.LINES);
            default -> json().orElse(Syntax.LINES);
        };
    }

    private Syntax guess() {
        if (!patterns.patterns().isEmpty() && lines.stream().anyMatch(line -> !line.isBlank() && patterns.fits(line))) {
            return Syntax.LINES;
        }
        Optional<Syntax> found = xml(1).or(this::json).or(this::zeek);
        if (found.isPresent()) {
            return found.get();
        }
        if (head.isEmpty() || LogLines.recognises(firstLine())) {
            return Syntax.LINES;
        }
        if (FULL_ALERT.matcher(head).lookingAt()) {
            return Syntax.SNORT_FULL;
        }
        found = table().map(Syntax::csv).or(() -> xml(LINES_ABOVE_DOCUMENT));
        if (found.isPresent()) {
            return found.get();
        }
        // What stands above a document is rejected alone.
        if (lines.stream().limit(LINES_ABOVE_DOCUMENT).anyMatch(line -> line.equals("{") || line.equals("["))) {
            return Syntax.JSON_DOCUMENT;
        }
        if (lines.stream().anyMatch(line -> FULL_ALERT.matcher(line).lookingAt())) {
            return Syntax.SNORT_FULL;
        }
        if (lines.stream().map(String::strip).anyMatch(LogLines::recognises)) {
            return Syntax.LINES;
        }
        throw new SalException(
                patterns.patterns().isEmpty()
                        ? "its format is not one that SAL knows; a table needs a header, and --patterns FILE describes other lines."
                        : "its format is not one that SAL knows, and no pattern fits a whole line of its first "
                                + LINES_SEARCHED + ".");
    }

    /** A record of another format, below a title, may have separators too. */
    private Optional<CsvLayout> table() {
        return CsvLayout.withOurNames(lines)
                .or(() -> CsvLayout.withOtherNames(lines))
                .filter(layout ->
                        !LogLines.recognises(lines.get(layout.linesAbove()).strip()));
    }

    private Optional<Syntax> xml(int withinLines) {
        if (head.lines()
                .limit(withinLines)
                .noneMatch(line -> line.length() > 1 && line.charAt(0) == '<' && !Character.isDigit(line.charAt(1)))) {
            return Optional.empty();
        }
        if (head.contains("Event") && Rare.WINDOWS.matcher(head).find() && !head.contains("IDMEF-Message")) {
            return Optional.of(Syntax.windowsXml());
        }
        return IDMEF.matcher(head).find() ? Optional.of(Syntax.IDMEF) : Optional.empty();
    }

    private Optional<Syntax> zeek() {
        int comments = (int) lines.stream()
                .takeWhile(line -> line.isBlank() || line.startsWith("#"))
                .count();

        List<String> header = lines.subList(0, comments);
        for (int line = 0; line < comments; line++) {
            if (header.get(line).startsWith("#types")) {
                return Optional.of(Syntax.zeek(header.subList(0, line + 1)));
            }
        }
        boolean named = lines.stream().anyMatch(line -> line.startsWith("#fields\t") || line.startsWith("#separator "));
        return named ? Optional.of(Syntax.zeek(List.of())) : Optional.empty();
    }

    /** Any JSON that needs more than {@link Syntax#LINES}. */
    private Optional<Syntax> json() {
        if (!head.startsWith("{")) {
            return JSON_ARRAY.matcher(head).lookingAt() ? Optional.of(Syntax.JSON_DOCUMENT) : Optional.empty();
        }
        boolean wholeLines = lines.stream().filter(line -> line.startsWith("{")).count() > 1;
        if (EnvelopeFramer.recognises(Bytes.of(head), wholeLines)) {
            return Optional.of(Syntax.jsonEnvelope());
        }
        if (isJsonDocument()) {
            return Optional.of(Syntax.JSON_DOCUMENT);
        }
        return firstLine().contains("/") && Rare.SNORT_TIME.matcher(firstLine()).find()
                ? Optional.of(Syntax.snortJson())
                : Optional.empty();
    }

    /** Objects spread over lines, or several objects on a line. */
    private boolean isJsonDocument() {
        byte[] first = Bytes.of(firstLine());
        int end = new JsonFramer().endOfPiece(first, 0, first.length, true);
        if (end > 0
                && end < first.length
                && first[end - 1] == '}'
                && first[Bytes.skipSpace(first, end, first.length - 1)] == '{') {
            return true;
        }
        boolean anyWholeLine = lines.stream()
                .anyMatch(line -> line.startsWith("{") && line.stripTrailing().endsWith("}"));
        return end == Framer.NEEDS_MORE && !anyWholeLine && head.contains("\n");
    }

    private String firstLine() {
        return head.lines().findFirst().orElse("");
    }
}
