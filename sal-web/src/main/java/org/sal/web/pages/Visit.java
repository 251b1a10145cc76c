package org.sal.web.pages;

import com.vaadin.flow.router.QueryParameters;
import com.vaadin.flow.router.RouteParameters;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an address says. */
record Visit(QueryParameters query, RouteParameters route) {
    /** Empty if it is not there. */
    String parameter(String name) {
        return query.getSingleParameter(name).orElse("");
    }

    String id() {
        return route.get("id").orElseThrow();
    }

    /** Parameters from names and values in turn, without those that are empty. */
    static QueryParameters with(String... namesAndValues) {
        Map<String, List<String>> given = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            if (!namesAndValues[i + 1].isBlank()) {
                given.put(namesAndValues[i], List.of(namesAndValues[i + 1]));
            }
        }
        return new QueryParameters(given);
    }

    static @Nullable String orNull(String text) {
        return text.isBlank() ? null : text;
    }
}
