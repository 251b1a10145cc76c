package org.sal.formats.environment;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.sal.api.environment.RuleInfo;
import org.sal.formats.bytes.Encodings;

/** A file while it is read, and the counts of what it gave. */
final class OpenFile {
    private static final int HEAD = 1 << 16;
    private static final int MOST_REJECTIONS_SHOWN = 3;

    private final String name;
    private final BufferedReader text;
    private final String head;
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private @Nullable String skipped;

    OpenFile(String name, InputStream unpacked) throws IOException {
        this.name = name;
        byte[] start = unpacked.readNBytes(HEAD);
        Charset charset = Encodings.detect(start);
        head = new String(start, charset).replaceFirst("^\uFEFF+", "");
        text = new BufferedReader(
                new InputStreamReader(new SequenceInputStream(new ByteArrayInputStream(start), unpacked), charset));
        do {
            text.mark(1);
        } while (text.read() == '\uFEFF');
        text.reset();
    }

    String name() {
        return name;
    }

    /** The start of the text, by which its kind is told. */
    String head() {
        return head;
    }

    BufferedReader text() {
        return text;
    }

    /** XML allows nothing before its declaration, but a pasted file may have it. Returns the lines skipped. */
    long skipLeadingSpace() throws IOException {
        String space = head.substring(0, head.length() - head.stripLeading().length());
        return text.skip(space.length()) == 0
                ? 0
                : space.chars().filter(c -> c == '\n').count();
    }

    /** Gives each line that is not blank, stripped. */
    void forEachLine(BiConsumer<String, Place> action) throws IOException {
        long number = 0;
        for (String line = text.readLine(); line != null; line = text.readLine()) {
            number++;
            if (!line.isBlank()) {
                action.accept(line.strip(), new Place(name, number));
            }
        }
    }

    void count(String what, long more) {
        counts.merge(what, more, Long::sum);
    }

    void countHosts(Collection<HostFacts> hosts) {
        count("hosts", hosts.size());
        count("services", hosts.stream().mapToLong(host -> host.services.size()).sum());
        count(
                "vulnerabilities",
                hosts.stream()
                        .flatMap(host -> host.vulnerabilities.stream())
                        .distinct()
                        .count());
    }

    void countRule(RuleInfo rule) {
        count("rules", 1);
        count("rules with a CVE", rule.vulnerabilities().isEmpty() ? 0 : 1);
    }

    /** One bad line of a long table does not spoil the rest. */
    void reject(Place place, String cause) {
        if (counts.merge("lines left out", 1L, Long::sum) <= MOST_REJECTIONS_SHOWN) {
            warn(place + ": " + cause + ", and is left out.");
        }
    }

    void skip(String reason) {
        skipped = reason;
    }

    void warn(String sentence) {
        warnings.add(sentence);
    }

    FileSummary summary(String kind) {
        return skipped != null
                ? FileSummary.skipped(name, skipped)
                : new FileSummary(name, kind, Collections.unmodifiableMap(counts), List.copyOf(warnings));
    }
}
