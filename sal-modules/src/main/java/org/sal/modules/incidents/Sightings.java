package org.sal.modules.incidents;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All sightings, in one flat table. It is asked for every alert, and maps within a map would wait for memory twice as often. */
final class Sightings {
    private final Set<String> hosts = new HashSet<>();
    private @Nullable Sighting[] slots = new Sighting[16];
    private int[] hashes = new int[slots.length];
    private int size;

    /** The same one each time. */
    Sighting of(String host, Signature signature) {
        int hash = (host.hashCode() * 0x9E3779B1 + signature.text.hashCode()) * 0x9E3779B1;
        int slot = firstSlot(hash);
        for (Sighting known = slots[slot]; known != null; known = slots[slot]) {
            if (hashes[slot] == hash && known.signature.equals(signature) && known.host.equals(host)) {
                return known;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        Sighting sighting = new Sighting(host, signature);
        hosts.add(host);
        put(hash, sighting);
        if (++size * 2 > slots.length) {
            grow();
        }
        return sighting;
    }

    int hosts() {
        return hosts.size();
    }

    private int firstSlot(int hash) {
        return hash >>> Integer.numberOfLeadingZeros(slots.length - 1);
    }

    private void put(int hash, Sighting sighting) {
        int slot = firstSlot(hash);
        while (slots[slot] != null) {
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = sighting;
        hashes[slot] = hash;
    }

    private void grow() {
        @Nullable Sighting[] old = slots;
        int[] oldHashes = hashes;
        slots = new Sighting[2 * old.length];
        hashes = new int[slots.length];
        for (int slot = 0; slot < old.length; slot++) {
            Sighting sighting = old[slot];
            if (sighting != null) {
                put(oldHashes[slot], sighting);
            }
        }
    }
}
