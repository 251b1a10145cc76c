package org.sal.engine.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.sal.api.Aggregate;
import org.sal.api.Evidence;
import org.sal.api.Fields;
import org.sal.api.Finding;
import org.sal.api.Key;
import org.sal.api.Origin;
import org.sal.api.Snapshot;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.engine.Workers;
import org.sal.formats.event.Event;

/**
 * Some of a finding's events.
 *
 * @param total how many the finding has
 * @param raw the records that they were read from, as far as those are kept
 */
public record EventSample(List<Event> events, long total, Map<Origin, byte[]> raw) {
    private static final int LONGEST_VALUE = 2000;
    private static final int LONGEST_RECORD = 8000;
    private static final int MOST_FIELDS = 200;

    /** For each finding, at most so many origins, spread over its signatures and hosts so that a flood hides no step. */
    public static List<List<Origin>> choose(List<Finding> findings, int most, Snapshot events, Workers workers) {
        List<List<Finding>> parts =
                findings.stream().map(finding -> partsOf(finding, most)).toList();
        Iterator<List<Origin>> found = EvidenceFinder.find(
                        parts.stream().flatMap(List::stream).toList(), events, workers)
                .iterator();
        List<List<Origin>> chosen = new ArrayList<>();
        for (List<Finding> ofOne : parts) {
            chosen.add(inTurns(Stream.generate(found::next).limit(ofOne.size()).toList(), most));
        }
        return chosen;
    }

    private static List<Finding> partsOf(Finding finding, int most) {
        if (!(finding.evidence() instanceof Evidence.Selected selected)) {
            return List.of(finding);
        }
        Map<String, Map<Key, List<Aggregate>>> bySignature = new LinkedHashMap<>();
        for (Aggregate part : selected.aggregates()) {
            bySignature
                    .computeIfAbsent(
                            String.valueOf(Tally.textOf(part, Fields.CLASSIFICATION_TEXT)),
                            unseen -> new LinkedHashMap<>())
                    .computeIfAbsent(part.key(), unseen -> new ArrayList<>())
                    .add(part);
        }
        return inTurns(
                        bySignature.values().stream()
                                .map(byKey -> inTurns(byKey.values(), most))
                                .toList(),
                        most)
                .stream()
                .map(part -> Finding.of("part", 0, List.of(part), List.of()))
                .toList();
    }

    /** The first of each list, then the second of each, and so on. */
    private static <T> List<T> inTurns(Collection<List<T>> lists, int most) {
        int longest = lists.stream().mapToInt(List::size).max().orElse(0);
        List<T> taken = new ArrayList<>();
        for (int turn = 0; turn < longest && taken.size() < most; turn++) {
            for (List<T> list : lists) {
                if (turn < list.size() && taken.size() < most) {
                    taken.add(list.get(turn));
                }
            }
        }
        return taken;
    }

    ObjectNode tree(ToIntFunction<Event> stepOf) {
        ObjectNode json = Trees.object().put("total", total);
        ArrayNode rows = json.putArray("events");
        for (Event event : events.stream()
                .sorted(Comparator.comparingLong(EventSample::timeOf))
                .toList()) {
            ObjectNode row = rows.addObject()
                    .put("file", event.origin().source())
                    .put("line", event.origin().line())
                    .put("step", stepOf.applyAsInt(event));
            ObjectNode fields = row.putObject("fields");
            event.fields().entrySet().stream()
                    .limit(MOST_FIELDS)
                    .forEach(field -> fields.put(
                            cut(field.getKey(), LONGEST_VALUE),
                            cut(field.getValue().text(), LONGEST_VALUE)));
            if (event.fields().size() > MOST_FIELDS) {
                fields.put("...", Words.count(event.fields().size() - MOST_FIELDS, "more field"));
            }
            byte[] record = raw.get(event.origin());
            if (record != null) {
                row.put("raw", cut(new String(record, UTF_8).stripTrailing(), LONGEST_RECORD));
            }
        }
        return json;
    }

    private static long timeOf(Event event) {
        return event.fields().get(Fields.CREATION_TIME) instanceof Value.Time time ? time.micros() : Long.MAX_VALUE;
    }

    private static String cut(String text, int most) {
        return Words.shorten(text, most)
                + (text.length() > most ? " (cut from " + Words.count(text.length(), "character") + ")" : "");
    }
}
