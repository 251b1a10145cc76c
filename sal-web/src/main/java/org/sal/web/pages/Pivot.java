package org.sal.web.pages;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.UI;
import com.vaadin.flow.router.QueryParameters;
import com.vaadin.flow.router.RouterLink;
import java.time.Instant;
import java.time.ZoneOffset;
import org.sal.api.Fields;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.storage.query.Period;
import org.sal.storage.query.Query;

/** A search, and the searches that a click on a value leads to. */
record Pivot(String query, String since, String until) {
    static final Pivot ALL = new Pivot("", "", "");

    QueryParameters parameters() {
        return Visit.with("q", query, "since", since, "until", until);
    }

    Query asQuery() {
        return new Query(
                query,
                ZoneOffset.UTC,
                Period.of(Visit.orNull(since), Visit.orNull(until), ZoneOffset.UTC, Instant.now()));
    }

    Pivot narrowed(String field, String value, boolean exclude) {
        return new Pivot(Query.narrowed(query, field, value, exclude), since, until);
    }

    void go() {
        UI.getCurrent().navigate(SearchPage.class, parameters());
    }

    RouterLink link(String label) {
        RouterLink link = new RouterLink(Parts.visible(Words.shorten(label, 300)), SearchPage.class);
        link.setQueryParameters(parameters());
        return link;
    }

    /** The value, which filters by itself, and a mark that excludes it. */
    Component value(String field, Value value) {
        if (!Query.canName(field, value.text()) || field.equals(Fields.CREATION_TIME)) {
            return Parts.text(value.text());
        }
        RouterLink only = narrowed(field, value.text(), false).link(value.text());
        only.setClassName("text");
        only.getElement().setAttribute("title", only.getText());
        RouterLink without = narrowed(field, value.text(), true).link("−");
        without.setClassName("exclude");
        without.getElement()
                .setAttribute("aria-label", "Exclude " + Words.shorten(value.text(), 80))
                .setAttribute("title", "Exclude");
        return Parts.box("value", only, without);
    }
}
