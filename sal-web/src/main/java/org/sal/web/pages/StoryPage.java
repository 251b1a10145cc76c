package org.sal.web.pages;

import com.fasterxml.jackson.databind.JsonNode;
import com.vaadin.flow.component.UI;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.html.H2;
import com.vaadin.flow.component.html.ListItem;
import com.vaadin.flow.component.html.OrderedList;
import com.vaadin.flow.component.html.Section;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.router.QueryParameters;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.router.RouterLink;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.sal.api.Snapshot;
import org.sal.api.Words;
import org.sal.engine.NotFound;
import org.sal.engine.Workers;
import org.sal.engine.live.IncidentBook;
import org.sal.engine.live.IncidentEvidence;
import org.sal.engine.live.IncidentView;
import org.sal.engine.report.StoryJson;
import org.sal.engine.store.StoredEvents;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.query.Query;
import org.springframework.util.function.SingletonSupplier;

@Route(value = "incidents/:id", layout = Frame.class)
public final class StoryPage extends Page {
    private static final long serialVersionUID = 1;

    private final transient IncidentBook book;
    private final transient IncidentEvidence evidence;
    private final transient IncidentRows rows;
    private final transient DataFolder store;
    private final transient Actions actions;

    StoryPage(IncidentBook book, IncidentEvidence evidence, IncidentRows rows, DataFolder store, Actions actions) {
        super("Incident");
        this.book = book;
        this.evidence = evidence;
        this.rows = rows;
        this.store = store;
        this.actions = actions;
    }

    @Override
    void build(Visit visit) {
        IncidentView incident = book.get(visit.id());
        String json = incident.json().get();
        JsonNode finding = rows.parse(json);
        RouterLink onMap = new RouterLink("On the network", MapPage.class);
        onMap.setQueryParameters(Visit.with("incident", incident.id()));
        onMap.setClassName("button");
        heading(
                Parts.visible(finding.path("title").asText()),
                onMap,
                Parts.download("Save as HTML", "incidents/" + incident.id() + "/report", QueryParameters.empty()));
        add(Parts.box(
                "facts",
                new Span("Score " + IncidentRows.scoreOf(finding)),
                new Span(Words.count(incident.events(), "event")),
                new Span(IncidentRows.spanOf(finding)),
                following(
                        () -> changeOf(incident),
                        change -> change.isEmpty()
                                ? new Span()
                                : Parts.quiet(new Button(
                                        change + " Reload",
                                        click -> UI.getCurrent().refreshCurrentRoute(false))))));

        StoredEvents events = store.events();
        onLeaving(events::close);
        H2 selected = new H2("Evidence");
        EventGrid grid = new EventGrid(events, Pivot.ALL);
        Supplier<Snapshot> own = SingletonSupplier.of(() -> {
            Snapshot raised = evidence.raised(events);
            return Query.withOrigins(evidence.of(incident, raised), raised, Workers.onAllCores());
        });
        Consumer<Picture.Selection> select = selection -> {
            Snapshot shown = new Pivot(selection.query(), selection.since(), selection.until())
                    .asQuery()
                    .select(own.get(), Workers.onAllCores());
            selected.setText("Evidence: " + Words.count(shown.size(), "event")
                    + (selection.label().isEmpty()
                            ? ""
                            : " of " + Words.harmless(Words.shorten(selection.label(), 120))));
            grid.show(shown, false);
        };
        OrderedList reasons = new OrderedList();
        finding.path("reasons").forEach(reason -> reasons.add(new ListItem(Parts.text(reason.asText()))));
        add(
                new Picture("sal-story", StoryJson.of(json, book.evidenceOf(incident.id()))).onSelection(select),
                Parts.box(
                        "beside",
                        Parts.box("stack", new Section(selected, grid), Parts.section("Why", reasons)),
                        new TriageForm(this, incident, book, actions)));
        // Finding the events takes longer than drawing, so the story shows first.
        getElement().executeJs("return true").then(drawn -> select.accept(new Picture.Selection("", "", "", "")));
    }

    /** The picture stays as it is while she works with it. */
    private String changeOf(IncidentView shown) {
        try {
            IncidentView now = book.get(shown.id());
            return !now.id().equals(shown.id())
                    ? "It was merged into another incident."
                    : now.events() != shown.events() ? "It has " + Words.count(now.events(), "event") + " now." : "";
        } catch (NotFound gone) {
            return "It is no longer found.";
        }
    }
}
