package org.sal.web.pages;

import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.H2;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sal.api.Origin;
import org.sal.api.Resource;
import org.sal.api.Words;
import org.sal.engine.Workers;
import org.sal.engine.detection.Shelf;
import org.sal.engine.report.EvidenceFinder;
import org.sal.engine.store.StoredEvents;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.query.Query;
import org.sal.storage.state.Role;

/** Shows what a file would match among the stored events. */
final class ShelfTrial extends Div {
    private static final long serialVersionUID = 1;
    private static final int MOST_LISTED = 20;

    private final transient Shelf shelf;
    private final transient DataFolder store;

    /** Open for as long as its events are shown. */
    private transient @Nullable StoredEvents open;

    ShelfTrial(Shelf shelf, DataFolder store) {
        this.shelf = shelf;
        this.store = store;
        setClassName("panel");
        setVisible(false);
    }

    void run(Resource file) {
        Actions.require(Role.ANALYST);
        close();
        StoredEvents events = store.events();
        open = events;
        Shelf.Trial trial = shelf.trial(file, events);
        Set<Origin> origins = new HashSet<>();
        EvidenceFinder.find(trial.findings(), events, Workers.onAllCores()).forEach(origins::addAll);
        add(new H2(file.name() + " matches " + Words.number(origins.size()) + " of "
                + Words.count(trial.events(), "stored event")));
        trial.notes().forEach(note -> add(Parts.note(note)));
        if (!origins.isEmpty()) {
            EventGrid grid = new EventGrid(events, Pivot.ALL);
            grid.setHeight("16rem");
            grid.show(Query.withOrigins(origins::contains, events, Workers.onAllCores()), true);
            add(
                    Parts.table(
                            "",
                            List.of(
                                    trial.matches().size() > MOST_LISTED
                                            ? "The best " + MOST_LISTED + " of "
                                                    + Words.number(
                                                            trial.matches().size())
                                            : "Match",
                                    "Level",
                                    "#Events"),
                            trial.matches().stream().limit(MOST_LISTED).toList(),
                            match -> List.of(match.title(), Parts.severity(match.level()), match.events())),
                    grid);
        }
        setVisible(true);
        scrollIntoView();
    }

    void close() {
        removeAll();
        setVisible(false);
        Optional.ofNullable(open).ifPresent(StoredEvents::close);
        open = null;
    }
}
