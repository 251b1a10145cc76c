package org.sal.modules.incidents;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.sal.api.Resource;
import org.sal.api.SalException;
import org.sal.api.Times;
import org.sal.api.Words;
import org.sal.modules.common.Alert;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/** What analysts' verdicts teach: a signature from the same source, or without one on the same host, is harmless again. */
final class Lessons {
    private static final int MOST_CHARACTERS = 64 << 20;

    private record Like(String signature, String actor) {}

    /** It holds for alerts that begin after that incident's last, so a verdict never changes its own incident. */
    record Lesson(String incident, long after) {}

    private final Map<Like, Lesson> harmless = new HashMap<>();
    private final Set<Like> confirmed = new HashSet<>();
    private final Hosts hosts;

    Lessons(List<Resource> files, Hosts hosts) {
        this.hosts = hosts;
        for (Resource file : files) {
            LoaderOptions options = new LoaderOptions();
            options.setCodePointLimit(MOST_CHARACTERS);
            try {
                Object json = new Yaml(new SafeConstructor(options)).load(file.open());
                items(json, "verdicts").forEach(this::learn);
            } catch (YAMLException | IllegalArgumentException | DateTimeParseException wrong) {
                throw new SalException(file.name() + ": this is not a list of verdicts as a server exports it: "
                        + Words.shorten(String.valueOf(wrong.getMessage()).replaceAll("\\s+", " "), 300));
            }
        }
        harmless.keySet().removeAll(confirmed);
    }

    private void learn(Object verdict) {
        String kind = required(verdict, "verdict");
        Lesson lesson =
                new Lesson(required(verdict, "incident"), Times.micros(Instant.parse(required(verdict, "last"))));
        for (Object alert : items(verdict, "alerts")) {
            Like like = likeOf(required(alert, "signature"), text(alert, "source"), text(alert, "target"));
            if (kind.equals("attack")) {
                confirmed.add(like);
            } else if (kind.equals("harmless")) {
                harmless.merge(
                        like,
                        lesson,
                        BinaryOperator.minBy(
                                Comparator.comparingLong(Lesson::after).thenComparing(Lesson::incident)));
            }
        }
    }

    private Like likeOf(String signature, @Nullable String source, @Nullable String target) {
        String actor = source != null ? source : target;
        return new Like(signature, actor == null ? Hosts.UNKNOWN : hosts.resolve(actor));
    }

    @Nullable
    Lesson about(Alert alert) {
        Lesson lesson =
                harmless.isEmpty() ? null : harmless.get(likeOf(alert.signature(), alert.source(), alert.target()));
        return lesson != null && alert.first() > lesson.after ? lesson : null;
    }

    private static List<?> items(@Nullable Object parent, String name) {
        if (parent instanceof Map<?, ?> members && members.get(name) instanceof List<?> items) {
            return items;
        }
        throw new IllegalArgumentException("the list '" + name + "' is missing.");
    }

    private static String required(Object parent, String name) {
        return Optional.ofNullable(text(parent, name))
                .orElseThrow(() -> new IllegalArgumentException("an entry lacks the text '" + name + "'."));
    }

    private static @Nullable String text(Object parent, String name) {
        return parent instanceof Map<?, ?> members && members.get(name) instanceof String text ? text : null;
    }
}
