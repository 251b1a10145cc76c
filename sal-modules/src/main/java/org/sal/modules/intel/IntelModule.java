package org.sal.modules.intel;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.sal.api.AnalysisModule;
import org.sal.api.Batch;
import org.sal.api.Context;
import org.sal.api.DerivedAlert;
import org.sal.api.Fields;
import org.sal.api.Finding;
import org.sal.api.Parameter;
import org.sal.api.Resource;
import org.sal.api.Result;
import org.sal.api.Severity;
import org.sal.api.UsageException;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.modules.common.Phrases;
import org.sal.modules.common.detection.BatchMemory;
import org.sal.modules.common.detection.Entry;
import org.sal.modules.common.detection.MatchedEvents;
import org.sal.modules.common.detection.Show;

/**
 * Matches every event against indicators from STIX 2, MISP and plain lists, in time linear in the events' distinct text.
 *
 * <p>It finds what stands in the clear. An address or a name that is encoded, or spelt as a number, is missed.
 */
public final class IntelModule implements AnalysisModule {
    public static final String ID = "intel";

    private static final Parameter<List<Resource>> FEEDS = Parameter.files(
            "feeds", "STIX 2 bundles, MISP events or plain lists: a file, a folder, or a zip or tar archive.");
    private static final int MOST_NAMED = 5;

    private static final Comparator<Indicator> ORDER = Comparator.comparing(Indicator::name)
            .thenComparing(indicator -> indicator.context().toString())
            .thenComparing(indicator -> indicator.what().kind())
            .thenComparingLong(Indicator::until);

    /** The feeds of a plan, and what they hit in each batch. */
    private record Loaded(
            List<Entry> entries, List<String> notes, Index index, BatchMemory<Map<Indicator, Search.Hits>> hits) {}

    /** One thing's hits, whichever feeds name it. */
    private static final class Sighting {
        final MatchedEvents events = new MatchedEvents();
        final SortedSet<Indicator> indicators = new TreeSet<>(ORDER);
        final SortedSet<String> fields = new TreeSet<>();
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Finds known addresses, networks, domains, URLs and hashes in events. A hit raises its incident.";
    }

    @Override
    public Reads reads() {
        return Reads.EVENTS;
    }

    @Override
    public boolean raisesAlerts() {
        return true;
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(FEEDS, Show.PARAMETER);
    }

    @Override
    public Result run(Context context) {
        if (context.get(FEEDS).isEmpty()) {
            throw new UsageException(
                    "the module intel needs feeds; name a file or folder as in --set intel.feeds=PATH.");
        }
        Loaded loaded = context.prepared(Loaded.class, () -> load(context));
        Show show = context.get(Show.PARAMETER);
        if (show != Show.MATCHES) {
            return show.list(loaded.entries, "feed").withNotes(loaded.notes.subList(0, 1));
        }
        List<Batch> batches = List.copyOf(context.events().batches());
        List<Map<Indicator, Search.Hits>> hits =
                loaded.hits.of(batches, context.compute(), batch -> Search.of(batch, loaded.index));
        Map<Observable, Sighting> sightings = new HashMap<>();
        List<DerivedAlert> alerts = new ArrayList<>();
        for (int i = 0; i < batches.size(); i++) {
            Batch batch = batches.get(i);
            hits.get(i).forEach((indicator, own) -> {
                Sighting sighting = sightings.computeIfAbsent(indicator.what(), unseen -> new Sighting());
                sighting.events.add(batch, own.matches());
                sighting.indicators.add(indicator);
                sighting.fields.addAll(own.fields());
                alerts.add(new DerivedAlert(markOf(indicator), batch, own.alerts()));
                alerts.add(new DerivedAlert(alertOf(indicator), batch, own.logs()));
            });
        }
        alerts.removeIf(alert -> alert.rows().length == 0);
        return Result.of(sightings.values().stream().map(IntelModule::findingOf).toList())
                .withAlerts(alerts)
                .withNotes(loaded.notes);
    }

    private static Loaded load(Context context) {
        List<Feed> feeds = context.compute().each(context.get(FEEDS), Feed::of).stream()
                .flatMap(List::stream)
                .toList();
        List<Indicator> indicators =
                feeds.stream().flatMap(feed -> feed.indicators.stream()).toList();
        List<Entry> entries = feeds.stream().map(Feed::entry).toList();
        List<Feed> used =
                feeds.stream().filter(feed -> !feed.indicators.isEmpty()).toList();
        List<String> notes = new ArrayList<>(List.of(
                Words.count(indicators.size(), "indicator") + " from " + Words.count(used.size(), "feed") + "."));
        notes.addAll(Entry.problemsOf(entries, ID));
        List<Feed> partial =
                used.stream().filter(feed -> !feed.omissions().isEmpty()).toList();
        partial.stream()
                .limit(MOST_NAMED)
                .forEach(feed -> notes.add("Passed over in " + feed.file + ": " + feed.omissions() + "."));
        if (partial.size() > MOST_NAMED) {
            notes.add("Parts of " + Words.count(partial.size() - MOST_NAMED, "more feed")
                    + " are passed over. To list them, add --module intel --set intel.show=contents --top all.");
        }
        return new Loaded(entries, notes, new Index(indicators), new BatchMemory<>());
    }

    private static String titleOf(Indicator indicator) {
        return "Known " + indicator.what().kind().noun() + " " + indicator.name();
    }

    /** An event that is an alert already keeps its signature. */
    private static Map<String, Value> markOf(Indicator indicator) {
        return Map.of(
                Fields.REFERENCE,
                IndicatorMark.of(indicator),
                "intel.indicators",
                new Value.Many(List.of(Value.of(indicator.written()))));
    }

    private static Map<String, Value> alertOf(Indicator indicator) {
        Map<String, Value> fields = new HashMap<>(markOf(indicator));
        fields.put(Fields.CLASSIFICATION_TEXT, Value.of(titleOf(indicator)));
        fields.put(Fields.SIGNATURE_ID, Value.of(ID));
        fields.put(Fields.SEVERITY, Value.of(indicator.context().level().text()));
        return fields;
    }

    private static Finding findingOf(Sighting sighting) {
        Indicator first = sighting.indicators.first();
        List<String> reasons = new ArrayList<>(List.of(
                "It occurs in " + sighting.events.inWords() + ", in " + Words.list(sighting.fields, MOST_NAMED) + "."));
        sighting.indicators.stream()
                .map(Indicator::context)
                .distinct()
                .limit(MOST_NAMED)
                .forEach(context -> reasons.add("Listed in " + context.feed()
                        + (context.about().isEmpty() ? "." : ": " + Phrases.shown(context.about()))));
        Severity level = sighting.indicators.stream()
                .map(indicator -> indicator.context().level())
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return sighting.events
                .toFinding(titleOf(first), level, reasons)
                .withDetail("indicator", new Finding.Single(Value.of(first.written())))
                .withDetail(
                        "kind",
                        new Finding.Single(Value.of(first.what().kind().name().toLowerCase(Locale.ROOT))));
    }
}
