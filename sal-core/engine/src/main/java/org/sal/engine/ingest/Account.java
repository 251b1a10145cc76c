package org.sal.engine.ingest;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sal.api.Words;
import org.sal.formats.ChunkReport;

/** Adds up one input's chunks as they come in order, and passes on each guess once. */
final class Account {
    private final String name;
    private final ReadListener listener;
    private final Set<String> formats = new LinkedHashSet<>();
    private final Set<String> guessed = new HashSet<>();
    private long events;
    private long rejected;
    private @Nullable String problem;

    Account(String name, ReadListener listener) {
        this.name = name;
        this.listener = listener;
    }

    void add(ChunkReport chunk) {
        events += chunk.events();
        rejected += chunk.rejections().size();
        formats.addAll(chunk.formats());
        chunk.guesses().forEach((subject, sentence) -> {
            if (guessed.add(subject)) {
                listener.warn(name + ": " + sentence);
            }
        });
        chunk.rejections().forEach(listener::rejected);
    }

    void skipped(boolean onlyItsRest, String cause) {
        problem = cause;
        listener.warn((onlyItsRest ? "the rest of " : "") + name + " is skipped: " + cause);
    }

    void endedEarly(String cause) {
        problem = cause + ".";
        listener.warn(name + ": " + cause + "; " + Words.count(events, "event") + " before that point could be read.");
    }

    ReadReport.FileReport report() {
        return new ReadReport.FileReport(name, List.copyOf(formats), events, rejected, problem);
    }
}
