package org.sal.web.pages;

import static java.util.Objects.requireNonNull;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.UI;
import com.vaadin.flow.component.select.Select;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.router.RouteParameters;
import com.vaadin.flow.router.RouterLink;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.sal.api.Words;
import org.sal.engine.jobs.EnvironmentHost;
import org.sal.engine.live.IncidentBook;
import org.sal.engine.live.Triage;
import org.sal.engine.report.MapJson;

@Route(value = "network", layout = Frame.class)
public final class MapPage extends Page {
    private static final long serialVersionUID = 1;
    private static final int OFFERED = 20;

    private final transient IncidentBook book;
    private final transient IncidentRows rows;
    private final transient EnvironmentHost environment;

    MapPage(IncidentBook book, IncidentRows rows, EnvironmentHost environment) {
        super("Network");
        this.book = book;
        this.rows = rows;
        this.environment = environment;
        addClassName("filling");
    }

    @Override
    void build(Visit visit) {
        if (environment.current().hosts().isEmpty()) {
            heading("Network");
            add(Parts.empty(
                    "The map needs a description of the network, or a scan.",
                    new RouterLink("Go to the environment", EnvironmentPage.class)));
            return;
        }
        Map<String, String> findings = new LinkedHashMap<>();
        Stream.concat(
                        Stream.ofNullable(Visit.orNull(visit.parameter("incident")))
                                .map(book::get),
                        book.page(triage -> triage.status() != Triage.Status.CLOSED, 0, OFFERED).current().stream())
                .forEach(incident -> findings.computeIfAbsent(
                        incident.id(), id -> incident.json().get()));
        Optional<String> shown = findings.keySet().stream().findFirst();
        heading(
                "Network",
                shown.stream()
                        .flatMap(id -> {
                            Select<String> incident = Parts.choice("", List.copyOf(findings.keySet()), id);
                            incident.setAriaLabel("Incident");
                            incident.setWidth("36rem");
                            incident.setItemLabelGenerator(other -> Words.harmless(Words.shorten(
                                    rows.parse(requireNonNull(findings.get(other)))
                                            .path("title")
                                            .asText(),
                                    90)));
                            incident.addValueChangeListener(chosen ->
                                    UI.getCurrent().navigate(MapPage.class, Visit.with("incident", chosen.getValue())));
                            RouterLink story =
                                    new RouterLink("Its story", StoryPage.class, new RouteParameters("id", id));
                            story.setClassName("button");
                            return Stream.<Component>of(incident, story);
                        })
                        .toArray(Component[]::new));
        add(new Picture(
                "sal-map",
                MapJson.of(
                        environment.current(), shown.map(findings::get).stream().toList())));
    }
}
