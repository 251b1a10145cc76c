package org.sal.web.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.Text;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.dialog.Dialog;
import com.vaadin.flow.component.html.Paragraph;
import com.vaadin.flow.component.html.Pre;
import com.vaadin.flow.shared.Registration;
import java.util.List;
import java.util.Set;
import org.sal.api.Words;
import org.sal.engine.store.StoredEvents;
import org.sal.formats.event.Event;

/** One event: where it came from, its raw record, and its fields. */
final class EventDialog extends Dialog {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_RECORD = 100_000;

    EventDialog(Event event, StoredEvents store, Pivot pivot) {
        setHeaderTitle("Event");
        setWidth("56rem");
        byte[] raw = store.rawRecords(Set.of(event.origin())).get(event.origin());
        add(Parts.box(
                "event",
                new Paragraph(
                        Parts.text(event.origin().source()),
                        new Text(", line " + event.origin().line())),
                raw == null
                        ? Parts.note("The raw record is not stored.")
                        : new Pre(Parts.visible(Words.shorten(new String(raw, UTF_8), LONGEST_RECORD))),
                Parts.table(
                        "",
                        List.of("Field", "Value"),
                        List.copyOf(event.fields().entrySet()),
                        field -> List.of(
                                field.getKey(),
                                Parts.box(
                                        "values",
                                        field.getValue().items().stream()
                                                .map(item -> pivot.value(field.getKey(), item))
                                                .toArray(Component[]::new))))));
        getHeader().add(Parts.quiet(new Button("Close", click -> close())));
        addAttachListener(attached -> {
            Registration leaving = attached.getUI().addAfterNavigationListener(moved -> close());
            addDetachListener(detached -> leaving.remove());
        });
    }
}
