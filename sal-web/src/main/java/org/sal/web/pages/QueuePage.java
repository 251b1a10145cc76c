package org.sal.web.pages;

import static java.util.Objects.requireNonNull;

import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.H1;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.router.RouterLink;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.sal.api.Words;
import org.sal.engine.live.IncidentBook;
import org.sal.engine.live.IncidentView;
import org.sal.engine.live.Triage;
import org.sal.web.security.Caller;

/** The ranked incidents. While the pointer or the keyboard is in the list, rows change in place and none moves. */
@Route(value = "incidents", layout = Frame.class)
public final class QueuePage extends Page {
    private static final long serialVersionUID = 1;
    private static final int STEP = 30;

    private final transient IncidentBook book;
    private final transient IncidentRows drawing;
    private final transient Map<String, Row> rows = new LinkedHashMap<>();
    private final Div list = Parts.box("queue");
    private final H1 title = new H1();
    private final Div notes = Parts.box("empty");
    private final Button reorder = Parts.quiet(new Button("The ranking has changed; show it", click -> update(false)));
    private final Button more = new Button("Show more", click -> showMore());
    private transient Predicate<Triage> wanted = triage -> true;
    private int most;

    private record Row(RouterLink link, List<Object> state) {}

    QueuePage(IncidentBook book, IncidentRows drawing) {
        super("Incidents");
        this.book = book;
        this.drawing = drawing;
    }

    @Override
    void build(Visit visit) {
        String me = Caller.current().name();
        Map<String, Predicate<Triage>> filters = new LinkedHashMap<>();
        filters.put("open", triage -> triage.status() != Triage.Status.CLOSED);
        filters.put("mine", triage -> me.equalsIgnoreCase(triage.assignee()));
        filters.put("closed", triage -> triage.status() == Triage.Status.CLOSED);
        filters.put("all", triage -> true);
        String shown = filters.containsKey(visit.parameter("show")) ? visit.parameter("show") : "open";
        wanted = requireNonNull(filters.get(shown));
        most = STEP;
        rows.clear();
        Div tabs = Parts.box("tabs");
        for (String name : filters.keySet()) {
            RouterLink tab = new RouterLink(name, QueuePage.class);
            tab.setQueryParameters(Visit.with("show", name));
            tab.getElement().setAttribute("aria-current", Boolean.toString(name.equals(shown)));
            tabs.add(tab);
        }
        add(
                Parts.box("heading", title, Parts.box("tools", reorder, tabs)),
                notes,
                list,
                Parts.box("tools", more, Parts.note("Keys: j and k, or the arrows, move; Enter opens.")));
        update(false);
        repeatedly(() -> list.getElement()
                .executeJs("return this.matches(':hover, :focus-within')")
                .then(Boolean.class, this::update));
    }

    private void showMore() {
        most += STEP;
        update(false);
    }

    private void update(boolean inUse) {
        IncidentBook.Page page = book.page(wanted, 0, most);
        IncidentBook.Answer answer = page.answer();
        title.setText(
                answer.digest() == null
                        ? "Correlating…"
                        : Words.count(answer.events(), "event") + ", " + Words.count(page.worthALook(), "incident")
                                + " worth a look");
        List<IncidentView> incidents =
                Stream.concat(page.current().stream(), page.frozen().stream()).toList();
        List<String> order = incidents.stream().map(IncidentView::id).toList();
        boolean moved = !order.equals(List.copyOf(rows.keySet()));
        boolean hold = inUse && !rows.isEmpty();
        Map<String, Row> now = new LinkedHashMap<>();
        for (IncidentView incident : incidents) {
            if (!hold || rows.containsKey(incident.id())) {
                now.put(incident.id(), upToDate(incident));
            }
        }
        if (moved && !hold) {
            rows.clear();
            list.removeAll();
            now.values().forEach(row -> list.add(row.link));
        }
        rows.putAll(now);
        reorder.setVisible(moved && hold);
        more.setVisible(page.current().size() == most);
        notes.setText(
                rows.isEmpty() && answer.digest() != null
                        ? (answer.events() == 0 ? "No events are stored yet." : "There are no such incidents.")
                        : "");
        notes.setVisible(!notes.getText().isEmpty());
    }

    private Row upToDate(IncidentView incident) {
        List<Object> state = List.of(incident.events(), incident.score(), incident.isFrozen(), incident.triage());
        Row row = rows.get(incident.id());
        if (row == null) {
            return new Row(drawing.of(incident), state);
        }
        if (!row.state.equals(state)) {
            drawing.fill(row.link, incident);
        }
        return new Row(row.link, state);
    }
}
