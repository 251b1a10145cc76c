package org.sal.engine.generate;

import java.util.List;

/**
 * One hop of a planted attack.
 *
 * @param alerts empty if it goes unseen
 */
record Step(int attack, int number, String host, String vulnerability, List<Alert> alerts) {
    /** An alert of a step. */
    record Alert(long time, Flow flow) {}
}
