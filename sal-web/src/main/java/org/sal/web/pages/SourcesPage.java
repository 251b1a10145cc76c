package org.sal.web.pages;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.router.RouterLink;
import java.util.List;
import java.util.Locale;
import org.sal.api.Words;
import org.sal.engine.imports.Imports;
import org.sal.engine.intake.Intake;
import org.sal.engine.intake.Sources;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.state.RejectedTable;
import org.sal.storage.state.Role;

@Route(value = "sources", layout = Frame.class)
public final class SourcesPage extends Page {
    private static final long serialVersionUID = 1;
    private static final int MOST_LISTED = 200;

    private final transient Intake intake;
    private final transient RejectedTable rejected;
    private final transient DataFolder store;
    private final transient Actions actions;

    SourcesPage(Intake intake, RejectedTable rejected, DataFolder store, Actions actions) {
        super("Sources");
        this.intake = intake;
        this.rejected = rejected;
        this.store = store;
        this.actions = actions;
    }

    @Override
    void build(Visit visit) {
        String source = visit.parameter("rejected");
        if (!source.isEmpty()) {
            heading("Rejected records of " + Parts.visible(source));
            add(Parts.table(
                    "None are kept.",
                    List.of("Place", "Reason", "Record"),
                    rejected.list(source, Long.MAX_VALUE, MOST_LISTED),
                    entry -> List.of(
                            entry.file() + ":" + entry.line(),
                            entry.reason(),
                            Parts.box("code", Parts.text(entry.text())))));
            return;
        }
        heading("Sources");
        add(following(
                intake.sources()::list,
                sources -> Parts.table(
                        "Nothing has sent events yet. The manual's page on inputs says how to connect a sensor.",
                        List.of(
                                "Source",
                                "State",
                                "#Events a second",
                                "Last event",
                                "#Stored",
                                "#Duplicate",
                                "#Rejected",
                                "#Dropped"),
                        sources,
                        SourcesPage::cellsOf)));
        add(Parts.section(
                "What is stored",
                following(
                        () -> Imports.list(store).stream().limit(MOST_LISTED).toList(),
                        imports -> Parts.table(
                                "Nothing.",
                                List.of("File or sender", "#Events", "Imported", ""),
                                imports,
                                entry -> List.of(
                                        entry.name(),
                                        entry.held(),
                                        Parts.time(
                                                entry.file() == null
                                                        ? null
                                                        : entry.file().imported()),
                                        Actions.allow(Role.ADMINISTRATOR) ? removal(entry) : "")))));
    }

    private static List<Object> cellsOf(Sources.Status source) {
        RouterLink rejects = new RouterLink(Words.number(source.rejected()), SourcesPage.class);
        rejects.setQueryParameters(Visit.with("rejected", source.name()));
        return List.of(
                source.name(),
                source.problem() != null
                        ? Parts.span("warning text", Parts.sentence(source.problem()))
                        : source.silent() ? Parts.span("warning", "silent") : "",
                String.format(Locale.ROOT, "%,.1f", source.rate()),
                Parts.time(source.lastEvent()),
                source.stored(),
                source.duplicate(),
                source.rejected() == 0 ? (Object) 0L : rejects,
                source.dropped());
    }

    private Component removal(Imports.Entry entry) {
        return Parts.confirmed(
                "Remove",
                "Remove the " + Words.count(entry.held(), "event") + " of " + entry.name() + ", pinned ones too?",
                () -> {
                    actions.get(
                            Role.ADMINISTRATOR,
                            "remove import",
                            entry.name(),
                            () -> intake.betweenImports(() -> Imports.remove(store, List.of(entry.name()))));
                    refresh();
                });
    }
}
