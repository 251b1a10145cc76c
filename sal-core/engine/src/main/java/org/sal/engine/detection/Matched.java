package org.sal.engine.detection;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sal.api.Finding;

/**
 * What one rule or indicator matches.
 *
 * @param id a rule's id, or the indicator
 * @param events of a correlation, those of all its firings
 */
public record Matched(String id, String title, String level, long events) {
    /** Best first. */
    static List<Matched> of(List<Finding> ranked) {
        Map<String, Matched> byId = new LinkedHashMap<>();
        for (Finding finding : ranked) {
            String id = Listed.detail(finding, "rule") + Listed.detail(finding, "indicator");
            byId.merge(
                    id,
                    new Matched(id, finding.title(), Listed.detail(finding, "level"), finding.count()),
                    (first, more) -> new Matched(id, first.title, first.level, first.events + more.events));
        }
        return List.copyOf(byId.values());
    }
}
