package org.sal.web.pages;

import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.router.QueryParameters;
import com.vaadin.flow.router.RouterLink;
import java.util.function.BiFunction;
import org.sal.api.Times;
import org.sal.api.Words;
import org.sal.storage.query.Histogram;

/** Events over time. A bar leads to its span. */
final class Bars extends Div {
    private static final long serialVersionUID = 1;

    Bars(Histogram histogram, BiFunction<String, String, QueryParameters> search) {
        setClassName("bars");
        long most = histogram.counts().stream().max(Long::compare).orElse(1L);
        Div columns = Parts.box("columns");
        for (int span = 0; span < histogram.counts().size(); span++) {
            long count = histogram.counts().get(span);
            RouterLink bar = new RouterLink(SearchPage.class);
            bar.setQueryParameters(
                    search.apply(Times.iso(histogram.startOf(span)), Times.iso(histogram.startOf(span + 1))));
            String label = Words.count(count, "event") + " from " + Times.readable(histogram.startOf(span)) + " UTC";
            bar.getElement()
                    .setAttribute("aria-label", label)
                    .setAttribute("title", label)
                    .setAttribute("tabindex", "-1");
            bar.getStyle().set("--share", count == 0 ? "0" : Double.toString(Math.max(0.02, (double) count / most)));
            columns.add(bar);
        }
        if (!histogram.counts().isEmpty()) {
            add(
                    columns,
                    Parts.box(
                            "axis",
                            Parts.time(Times.instant(histogram.first())),
                            new Span("at most " + Words.number(most) + " in " + Times.duration(histogram.step())),
                            Parts.time(Times.instant(
                                    histogram.startOf(histogram.counts().size())))));
        }
    }
}
