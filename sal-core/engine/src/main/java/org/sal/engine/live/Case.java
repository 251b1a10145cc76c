package org.sal.engine.live;

/**
 * An incident that outlasts a restart: one that was triaged or announced, or is among the best.
 *
 * @param serial incidents are numbered as they are first seen, so a lower one is older
 * @param pinnedEvents how many events it had when its evidence was last pinned
 */
public record Case(String id, long serial, Triage triage, boolean announced, long pinnedEvents, Portrait portrait) {
    Case with(Triage changed, Portrait now) {
        return new Case(id, serial, changed, announced, pinnedEvents, now);
    }
}
