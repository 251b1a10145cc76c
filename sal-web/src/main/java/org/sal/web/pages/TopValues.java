package org.sal.web.pages;

import static java.util.Objects.requireNonNull;

import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.H2;
import java.util.List;
import org.sal.api.Snapshot;
import org.sal.engine.Workers;
import org.sal.storage.query.Groups;

/** The most frequent values of a field, each with its share. */
final class TopValues extends Div {
    private static final long serialVersionUID = 1;

    TopValues(Snapshot events, String field, int most, Pivot pivot) {
        setClassName("top");
        List<Groups.Group> groups = Groups.of(events, List.of(field), most + 1, Workers.onAllCores()).largest().stream()
                .filter(group -> group.key().get(0) != null)
                .limit(most)
                .toList();
        add(new H2(field));
        for (Groups.Group group : groups) {
            Div row = Parts.box(
                    "row", pivot.value(field, requireNonNull(group.key().get(0))), Parts.number(group.events()));
            row.getStyle().set("--share", Double.toString((double) group.events() / events.size()));
            add(row);
        }
        if (groups.isEmpty()) {
            add(Parts.note("No event has it."));
        }
    }
}
