package org.sal.modules.intel;

import java.util.List;
import org.sal.api.Fields;
import org.sal.api.Value;
import org.sal.modules.common.Alert;

/** How an alert says that it touches a known indicator: in its references, which its aggregate keeps. */
public final class IndicatorMark {
    private static final String PREFIX = "indicator:";
    private static final int REFERENCE = Alert.placeOf(Fields.REFERENCE);

    private IndicatorMark() {}

    static Value of(Indicator indicator) {
        return new Value.Many(List.of(Value.of(
                PREFIX + indicator.name() + " from " + indicator.context().feed())));
    }

    /** Each like {@code 198.51.100.7 from blocklist.txt}. */
    public static List<String> on(Alert alert) {
        Value references = alert.aggregate().key().get(REFERENCE);
        return references == null
                ? List.of()
                : references.items().stream()
                        .map(Value::text)
                        .filter(text -> text.startsWith(PREFIX))
                        .map(text -> text.substring(PREFIX.length()))
                        .toList();
    }
}
