package org.sal.web.inputs;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.engine.intake.Busy;

/** Bounds how many bodies are read at a time. One sender gets half of the places, so its slow requests leave room for others. */
final class Admission {
    private static final long HEAP_OF_A_REQUEST = 128 << 20;

    private final int places;
    private final Map<String, Integer> heldBy = new HashMap<>();
    private int held;

    Admission(@Nullable Integer wanted) {
        places = wanted != null
                ? wanted
                : (int) Math.max(4, Math.min(64, Runtime.getRuntime().maxMemory() / HEAP_OF_A_REQUEST));
    }

    synchronized void enter(String sender) {
        if (held == places || heldBy.getOrDefault(sender, 0) >= (places + 1) / 2) {
            throw new Busy("the server is reading as many requests as it may; send this one again in a moment.");
        }
        held++;
        heldBy.merge(sender, 1, Integer::sum);
    }

    synchronized void leave(String sender) {
        held--;
        heldBy.computeIfPresent(sender, (same, count) -> count == 1 ? null : count - 1);
    }
}
