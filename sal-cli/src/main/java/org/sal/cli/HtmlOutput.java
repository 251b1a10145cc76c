package org.sal.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Finding;
import org.sal.api.Origin;
import org.sal.api.Snapshot;
import org.sal.api.environment.Environment;
import org.sal.engine.Workers;
import org.sal.engine.cases.InputHash;
import org.sal.engine.cases.Provenance;
import org.sal.engine.cases.SavedCase;
import org.sal.engine.jobs.ModuleRun;
import org.sal.engine.report.EventSample;
import org.sal.engine.report.HtmlReport;
import org.sal.engine.store.StoredEvents;
import org.sal.formats.event.Event;
import org.sal.storage.query.Listing;

/** Prints an analysis as the offline report. */
record HtmlOutput(
        Snapshot events, Workers workers, @Nullable StoredEvents stored) {
    void print(List<ModuleRun> runs, int top, Environment environment, SavedCase settings, List<InputHash> inputs)
            throws IOException {
        Map<String, String> shown = new LinkedHashMap<>();
        shown.put("SAL version", Sal.class.getPackage().getImplementationVersion());
        settings.settings().forEach((setting, values) -> shown.put(setting.key(), String.join(", ", values)));
        OutputStream out = Terminal.output();
        new HtmlReport(environment, new Provenance(inputs, shown, settings.digests()))
                .writeAnalysis(runs, top, events.size(), this::sample, out);
        out.flush();
    }

    private List<EventSample> sample(List<Finding> findings, int most) {
        List<List<Origin>> chosen = EventSample.choose(findings, most, events, workers);
        Set<Origin> all = chosen.stream().flatMap(List::stream).collect(Collectors.toSet());
        Map<Origin, Event> found = new HashMap<>();
        Listing.at(events, all::contains).forEach(event -> found.put(event.origin(), event));
        Map<Origin, byte[]> raw = stored == null ? Map.of() : stored.rawRecords(all);
        return IntStream.range(0, findings.size())
                .mapToObj(i -> new EventSample(
                        chosen.get(i).stream()
                                .flatMap(origin -> Stream.ofNullable(found.get(origin)))
                                .toList(),
                        findings.get(i).count(),
                        raw))
                .toList();
    }
}
