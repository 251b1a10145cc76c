package org.sal.engine.evaluate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sal.api.Key;
import org.sal.api.Origin;
import org.sal.api.SalException;
import org.sal.engine.FileErrors;
import org.sal.engine.ingest.Input;
import org.sal.engine.live.Verdict;
import org.sal.formats.Content;
import org.sal.formats.InputFormat;

/** Says of each event whether it is benign, neutral, or part of some step of an attack. */
public interface Labels {
    String BENIGN = "benign";
    String NEUTRAL = "neutral";

    /**
     * An event's label.
     *
     * @param unit which events count as one together, if the labels say
     */
    record Label(String name, @Nullable String unit) {}

    /** {@code kind} is as {@link Verdict#kindOf} gives it. */
    Label of(Origin origin, Key kind, long time);

    /** After all events were asked for: what does not fit them. It throws if nothing does. */
    Optional<String> misfit();

    /** From a CSV file of labels, or a server's verdicts. */
    static Labels read(Input file) {
        try (Content content = new Content(file.open(), InputFormat.CSV)) {
            String text = new String(content.bytes().readAllBytes(), UTF_8);
            content.damage().ifPresent(damage -> {
                throw new SalException("cannot read " + file.name() + ": " + damage + ".");
            });
            return text.stripLeading().startsWith("{")
                    ? new VerdictLabels(file.name(), text)
                    : new LineLabels(file.name(), text);
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read", file.name(), unreadable);
        }
    }
}
