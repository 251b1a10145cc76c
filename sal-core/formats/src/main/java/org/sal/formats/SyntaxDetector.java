package org.sal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.sal.api.SalException;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Framer;
import org.sal.formats.csv.CsvLayout;
import org.sal.formats.json.JsonFramer;
import org.sal.formats.lines.LogLines;

/** Tells the syntax of a text from its beginning. A few bad lines there do not matter. */
final class SyntaxDetector {
    private static final int LINES_SEARCHED = 200;
    private static final Pattern IDMEF = Pattern.compile("<(\\w+:)?(IDMEF-Message|Alert|Heartbeat)[\\s>/]");
    private static final Pattern JSON_ARRAY = Pattern.compile("\\[\\s*(\\{|]\\s*$)");
    private static final Pattern FULL_ALERT = Pattern.compile("\\[\\*\\*] \\[\\d+:\\d+:\\d+]");

    private final String head;
    private final List<String> lines;

    SyntaxDetector(byte[] start) {
        String text = new String(start, UTF_8).replace("\uFEFF", "").replace("\0", "");
        head = text.strip();
        lines = text.lines().limit(LINES_SEARCHED).toList();
    }

    Syntax detect(InputFormat format) {
        return switch (format) {
            case AUTO -> guess();
            case IDMEF -> Syntax.IDMEF;
            case SNORT_FULL -> Syntax.SNORT_FULL;
            case PROTOBUF -> Syntax.PROTOBUF;
            case CSV ->
                CsvLayout.withOurNames(lines)
                        .or(() -> CsvLayout.firstLine(lines))
                        .map(Syntax::csv)
                        .orElse(Syntax.LINES);
            case CEE, EVE, WAZUH, AMINER, JSONL, SYSLOG, SNORT_FAST, SURICATA_FAST ->
                isJsonDocument() ? Syntax.JSON_DOCUMENT : Syntax.LINES;
        };
    }

    private Syntax guess() {
        if (head.startsWith("<")
                && !LogLines.recognises(firstLine())
                && IDMEF.matcher(head).find()) {
            return Syntax.IDMEF;
        }
        if (isJsonDocument()) {
            return Syntax.JSON_DOCUMENT;
        }
        if (head.isEmpty() || LogLines.recognises(firstLine())) {
            return Syntax.LINES;
        }
        if (FULL_ALERT.matcher(head).lookingAt()) {
            return Syntax.SNORT_FULL;
        }
        Optional<CsvLayout> table = CsvLayout.withOurNames(lines).or(() -> CsvLayout.withOtherNames(lines));
        if (table.isPresent()) {
            return Syntax.csv(table.get());
        }
        if (lines.stream().anyMatch(line -> FULL_ALERT.matcher(line).lookingAt())) {
            return Syntax.SNORT_FULL;
        }
        if (lines.stream().map(String::strip).anyMatch(LogLines::recognises)) {
            return Syntax.LINES;
        }
        throw new SalException(
                "its format is not one that SAL knows: it reads CEE, IDMEF, Snort, Suricata, Wazuh, AMiner, and CSV or JSON with SAL's field names.");
    }

    /** An array, objects spread over lines, or several objects on a line. */
    private boolean isJsonDocument() {
        if (!head.startsWith("{")) {
            return JSON_ARRAY.matcher(head).lookingAt();
        }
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
