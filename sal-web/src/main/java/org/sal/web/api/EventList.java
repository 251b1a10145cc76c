package org.sal.web.api;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.sal.api.Snapshot;
import org.sal.api.Value;
import org.sal.storage.query.Listing;

/** How many events there are, and some of them, each with its origin as {@code sal.file} and {@code sal.line}. */
public record EventList(long total, List<Map<String, Value>> events) {
    static final int MOST_LISTED = 10_000;

    public static EventList of(Snapshot events, int limit, boolean oldest) throws IOException {
        List<Map<String, Value>> listed = new ArrayList<>();
        new Listing(events, !oldest)
                .forEachPage(
                        Problems.within("limit", limit, MOST_LISTED),
                        page -> page.forEach(event -> listed.add(event.fieldsWithOrigin())));
        return new EventList(events.size(), listed);
    }
}
