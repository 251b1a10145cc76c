package org.sal.formats.json;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;

/**
 * A key at one place in the records seen so far, with the keys that came after it. Records of one sensor nearly all have
 * the same shape, so the next key is usually found by one comparison.
 */
final class KeyNode {
    /** The key as written, from its opening quote to its closing one. */
    final byte[] quoted;

    final String name;

    /** Stands before the first key of the object that this key holds. */
    private @Nullable KeyNode start;

    private @Nullable Cell cell;
    private @Nullable KeyNode usualNext;
    private @Nullable KeyNode otherNext;

    /** All keys of the same object, shared between them. */
    private final Map<String, KeyNode> siblings;

    private final String prefix;

    /** The node that stands before a record's first key. */
    KeyNode() {
        this("", "", new HashMap<>());
    }

    private KeyNode(String prefix, String key, Map<String, KeyNode> siblings) {
        this.prefix = prefix;
        this.name = prefix + key;
        this.quoted = Bytes.of('"' + key + '"');
        this.siblings = siblings;
    }

    /** The key that starts at this place, if it followed this one lately. */
    @Nullable
    KeyNode predictNext(byte[] bytes, int at, int to) {
        KeyNode usual = usualNext;
        if (usual != null && Bytes.startsWith(bytes, at, to, usual.quoted)) {
            return usual;
        }
        KeyNode other = otherNext;
        return other != null && Bytes.startsWith(bytes, at, to, other.quoted) ? other : null;
    }

    KeyNode learnNext(String key) {
        KeyNode next = siblings.computeIfAbsent(key, unseen -> new KeyNode(prefix, unseen, siblings));
        otherNext = usualNext;
        usualNext = next;
        return next;
    }

    KeyNode inside() {
        if (start == null) {
            start = new KeyNode(name + ".", "", new HashMap<>());
        }
        return start;
    }

    Cell cell(Draft draft) {
        if (cell == null) {
            cell = draft.given(name);
        }
        return cell;
    }
}
