package org.sal.modules.sigma.rules;

import java.util.List;
import java.util.Map;
import org.sal.modules.sigma.match.Condition;

/** A rule about single events. */
public final class DetectionRule extends Rule {
    public final List<Scope> scopes;
    final LogSource source;
    private Condition condition;

    DetectionRule(Document document, Mappings mappings, Map<String, List<String>> placeholders) {
        super(Heading.of(document));
        Node.Entries root = document.root();
        source = LogSource.of(root);
        condition = Detection.of(root.require("detection").asEntries("'detection'"), placeholders, "timeframe");
        scopes = mappings.scopesOf(source, root.section("logsource").line());
    }

    /** With its filters. */
    public Condition condition() {
        return condition;
    }

    void narrow(Condition filter) {
        condition = Condition.all(List.of(condition, filter));
    }
}
