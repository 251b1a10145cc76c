package org.sal.engine.generate;

import org.jspecify.annotations.Nullable;
import org.sal.api.Severity;

/**
 * A rule of the imagined sensor. Its text needs no escaping in any format.
 *
 * @param priority Snort's: 1 is high and 3 is low
 */
record Signature(
        int sid,
        String text,
        String category,
        int priority,
        String protocol,
        int port,
        @Nullable String cve) {
    String severity() {
        return (priority == 1 ? Severity.HIGH : priority == 2 ? Severity.MEDIUM : Severity.LOW).text();
    }

    Signature onPort(int other) {
        return new Signature(sid, text, category, priority, protocol, other, cve);
    }
}
