package org.sal.web.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.router.Route;
import java.util.List;
import org.sal.api.Resource;
import org.sal.api.Words;
import org.sal.engine.detection.Detection;
import org.sal.engine.detection.Matched;
import org.sal.engine.detection.ShelfKind;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.query.Query;

@Route(value = "feeds", layout = Frame.class)
public final class FeedsPage extends ShelfPage {
    private static final long serialVersionUID = 1;
    private static final int MOST_LISTED = 100;

    FeedsPage(Detection detection, DataFolder store, Actions actions) {
        super("Feeds", detection.shelf(ShelfKind.FEEDS), store, actions);
    }

    @Override
    String introduction() {
        return "Threat intelligence as STIX 2, MISP or a plain list. A feed is matched against past and new events, and a hit raises its incident.";
    }

    @Override
    Resource example() {
        return new Resource(
                "my-indicators.txt",
                "# An address, network, domain, URL, hash or e-mail address on each line\n".getBytes(UTF_8));
    }

    @Override
    boolean enablesUploads() {
        return true;
    }

    @Override
    String queryFor(Matched matched) {
        return Query.narrowed("", "intel.indicators", matched.id(), false);
    }

    @Override
    Component details(Visit visit, Problem problem) {
        return following(
                shelf::matched,
                hits -> Parts.section(
                        hits.size() > MOST_LISTED
                                ? "The first " + MOST_LISTED + " of " + Words.count(hits.size(), "indicator") + " seen"
                                : Words.count(hits.size(), "indicator") + " seen",
                        Parts.table(
                                "No stored event holds one.",
                                List.of("Indicator", "Level", "#Events"),
                                hits.stream().limit(MOST_LISTED).toList(),
                                hit -> List.of(hit.title(), Parts.severity(hit.level()), eventsOf(hit)))));
    }
}
