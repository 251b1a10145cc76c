package org.sal.modules.intel;

import org.sal.api.Severity;
import org.sal.api.Times;
import org.sal.modules.common.Phrases;

/**
 * One thing that a feed warns of.
 *
 * @param written as the feed spells it
 * @param port one that the event must have too, or {@link #ANY_PORT}
 * @param until the event time at which it stops to count, or {@link Times#UNLIMITED}
 */
record Indicator(Observable what, String written, int port, long until, Context context) {
    static final int ANY_PORT = -1;

    /**
     * What a feed says of its indicators.
     *
     * @param about empty if it says nothing
     */
    record Context(String feed, String about, Severity level) {}

    /** Such as {@code 198.51.100.7 port 443}. */
    String name() {
        return Phrases.shown(written) + (port == ANY_PORT ? "" : " port " + port);
    }
}
