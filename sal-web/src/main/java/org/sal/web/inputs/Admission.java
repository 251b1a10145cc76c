package org.sal.web.inputs;

import java.util.HashMap;
import java.util.Map;

/** Bounds how many requests or connections are read at a time. One sender gets half of the places, so its slow ones leave room for others. */
final class Admission {

    private final int places;
    private final Map<String, Integer> heldBy = new HashMap<>();
    private int held;

    Admission(int places) {
        this.places = places;
    }

    synchronized boolean enter(String sender) {
        if (held == places || heldBy.getOrDefault(sender, 0) >= (places + 1) / 2) {
            return false;
        }
        held++;
        heldBy.merge(sender, 1, Integer::sum);
        return true;
    }

    synchronized void leave(String sender) {
        held--;
        heldBy.computeIfPresent(sender, (same, count) -> count == 1 ? null : count - 1);
    }
}
