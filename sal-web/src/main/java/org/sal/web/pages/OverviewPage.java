package org.sal.web.pages;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.UI;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.router.RouterLink;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.sal.api.Fields;
import org.sal.api.Snapshot;
import org.sal.engine.Workers;
import org.sal.engine.intake.Sources;
import org.sal.engine.live.IncidentBook;
import org.sal.engine.live.Triage;
import org.sal.engine.store.StoredEvents;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.query.Histogram;
import org.sal.storage.state.Role;
import org.sal.web.live.Demo;

@Route(value = "", layout = Frame.class)
public final class OverviewPage extends Page {
    private static final long serialVersionUID = 1;
    private static final int LISTED = 5;

    private final transient DataFolder store;
    private final transient IncidentBook book;
    private final transient IncidentRows rows;
    private final transient Sources sources;
    private final transient Demo demo;
    private final transient Actions actions;

    OverviewPage(DataFolder store, IncidentBook book, IncidentRows rows, Sources sources, Demo demo, Actions actions) {
        super("Overview");
        this.store = store;
        this.book = book;
        this.rows = rows;
        this.sources = sources;
        this.demo = demo;
        this.actions = actions;
    }

    @Override
    void build(Visit visit) {
        heading("Overview");
        add(following(() -> book.page(triage -> true, 0, 0).answer(), answer -> {
            try (StoredEvents events = store.events()) {
                return events.size() == 0 ? welcome() : figures(events);
            }
        }));
    }

    private Component welcome() {
        Problem problem = new Problem();
        List<Component> offers = new ArrayList<>();
        if (Actions.allow(Role.ANALYST)) {
            offers.add(
                    Parts.primary(new Button("Import", click -> UI.getCurrent().navigate(ImportPage.class))));
        }
        if (Actions.allow(Role.ADMINISTRATOR)) {
            offers.add(action(
                    "Load the demo", problem, () -> actions.run(Role.ADMINISTRATOR, "load the demo", "", demo::start)));
        }
        return new Div(
                Parts.empty(
                        "No events are stored yet. SAL reads the logs of Suricata, Snort, Wazuh and others, and shows the few attacks among them.",
                        offers.toArray(Component[]::new)),
                problem);
    }

    private Component figures(Snapshot events) {
        IncidentBook.Page best = book.page(triage -> triage.status() != Triage.Status.CLOSED, 0, LISTED);
        Div incidents = Parts.box("queue");
        best.current().forEach(incident -> incidents.add(rows.of(incident)));
        return Parts.box(
                "stack",
                Parts.box(
                        "figures",
                        figure(events.size(), "events", Pivot.ALL.link("")),
                        figure(
                                best.worthALook(),
                                best.worthALook() == 1 ? "incident worth a look" : "incidents worth a look",
                                new RouterLink(QueuePage.class)),
                        figure(
                                best.total(),
                                best.total() == 1 ? "incident in all" : "incidents in all",
                                new RouterLink(QueuePage.class)),
                        figure(
                                sources.list().stream()
                                        .filter(source -> source.silent() || source.problem() != null)
                                        .count(),
                                "sources silent or in trouble",
                                new RouterLink(SourcesPage.class))),
                new Bars(
                        Histogram.of(events, Histogram.step("step", "auto"), ZoneOffset.UTC, Workers.onAllCores()),
                        (since, until) -> new Pivot("", since, until).parameters()),
                Parts.section(
                        "The best open incidents",
                        best.current().isEmpty()
                                ? Parts.note(best.answer().digest() == null ? "Correlating…" : "There are none.")
                                : incidents),
                Parts.box(
                        "tops",
                        Stream.of(Fields.CLASSIFICATION_TEXT, Fields.SOURCE_ADDRESS, Fields.TARGET_ADDRESS)
                                .map(field -> new TopValues(events, field, LISTED, Pivot.ALL))
                                .toArray(Component[]::new)));
    }

    private static Component figure(long number, String meaning, RouterLink link) {
        link.add(Parts.number(number), Parts.span("muted", meaning));
        return link;
    }
}
