package org.sal.web.pages;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.Paragraph;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.router.RouteParameters;
import com.vaadin.flow.router.RouterLink;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.sal.api.Times;
import org.sal.api.Words;
import org.sal.engine.detection.Detection;
import org.sal.engine.live.LiveCorrelation;
import org.sal.engine.live.Suppression;
import org.sal.engine.live.Suppressions;
import org.sal.engine.store.StoredEvents;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.query.Suppressed;
import org.sal.storage.state.Role;
import org.sal.web.security.Caller;

@Route(value = "suppressions", layout = Frame.class)
public final class SuppressionsPage extends Page {
    private static final long serialVersionUID = 1;
    private static final int MOST_LISTED = 20;

    private final transient Suppressions suppressions;
    private final transient LiveCorrelation live;
    private final transient DataFolder store;
    private final transient Detection detection;
    private final transient Actions actions;

    SuppressionsPage(
            Suppressions suppressions, LiveCorrelation live, DataFolder store, Detection detection, Actions actions) {
        super("Suppressions");
        this.suppressions = suppressions;
        this.live = live;
        this.store = store;
        this.detection = detection;
        this.actions = actions;
    }

    @Override
    void build(Visit visit) {
        heading("Suppressions");
        add(Parts.note("A suppression hides events from correlation. They stay stored, and can be searched."));
        if (Actions.allow(Role.ANALYST)) {
            add(form(visit.parameter("q")));
        }
        Problem problem = new Problem();
        add(
                problem,
                following(
                        suppressions::all,
                        all -> Parts.table(
                                "There are no suppressions.",
                                List.of("Query", "Reason", "Expires", "By", ""),
                                all,
                                suppression -> List.of(
                                        new Pivot(suppression.query(), "", "").link(suppression.query()),
                                        suppression.reason(),
                                        suppression.until() == Long.MAX_VALUE
                                                ? "never"
                                                : Parts.time(Times.instant(suppression.until())),
                                        suppression.createdBy(),
                                        suppression.undoneBy() != null
                                                ? Parts.span("muted text", "undone by " + suppression.undoneBy())
                                                : !Actions.allow(Role.ANALYST)
                                                        ? ""
                                                        : Parts.quiet(action(
                                                                "Undo",
                                                                problem,
                                                                () -> actions.run(
                                                                        Role.ANALYST,
                                                                        "undo suppression " + suppression.id(),
                                                                        suppression.query(),
                                                                        () -> suppressions.undo(
                                                                                suppression.id(),
                                                                                Caller.current()
                                                                                        .name()))))))));
    }

    private Component form(String suggested) {
        TextField query = Parts.field("Query", suggested);
        query.addClassName("wide");
        TextField reason = Parts.field("Reason", "");
        reason.addClassName("wide");
        TextField until = Parts.field("Expires", "30d");
        until.setHelperText("Or a time in UTC, or empty");
        Problem problem =
                new Problem().beside(query, "query").beside(reason, "reason").beside(until, "'until'");
        Supplier<Suppression> draft = () -> {
            try (StoredEvents events = store.events()) {
                return Suppressed.draft(
                        query.getValue(),
                        null,
                        Visit.orNull(until.getValue()),
                        reason.getValue(),
                        Caller.current().name(),
                        detection.asLastRaised(events));
            }
        };
        Div effect = Parts.box("stack");
        Button save = Parts.primary(action("Suppress", problem, () -> {
            actions.run(
                    Role.ANALYST,
                    "suppress",
                    query.getValue() + ": " + reason.getValue(),
                    () -> suppressions.add(draft.get()));
            query.clear();
            reason.clear();
        }));
        // What is saved is what was previewed.
        Stream.of(query, until).forEach(field -> field.addValueChangeListener(changed -> effect.removeAll()));
        Button preview = action("Preview", problem, () -> {
            Actions.require(Role.ANALYST);
            effect.removeAll();
            effect.add(effectOf(live.preview(draft.get(), MOST_LISTED)), Parts.box("tools", save));
        });
        return Parts.box("panel", Parts.box("form", query, reason, until, preview), problem, effect);
    }

    private static Component effectOf(LiveCorrelation.Preview preview) {
        return new Div(
                new Paragraph("This would hide " + Words.count(preview.events(), "event") + ", and leave "
                        + Words.number(preview.incidentsAfter()) + " of "
                        + Words.count(preview.incidentsBefore(), "incident") + "."),
                Parts.table(
                        "No incident would lose an event.",
                        List.of("#Rank", "Incident that would lose events", "#Events", "#Left"),
                        preview.changed(),
                        loss -> List.of(
                                (long) loss.rank(),
                                new RouterLink(
                                        Parts.visible(loss.title()),
                                        StoryPage.class,
                                        new RouteParameters("id", loss.id())),
                                loss.count(),
                                loss.left())));
    }
}
