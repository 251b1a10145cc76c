package org.sal.formats.stencil;

import org.jspecify.annotations.Nullable;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Snippet;

/**
 * Where a record does not have one layout's passage, a few of its bytes suggest which layout to try next. That is only a guess,
 * since the next one's passage is compared in full.
 */
final class Fork {
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private final int offset;
    private final int length;

    /** For passages that end before this one's bytes. */
    private @Nullable Fork shorter;

    private long[] words = new long[4];
    private @Nullable Layout[] layouts = new Layout[4];
    private int size;

    /** Looks at the first bytes in which two passages differ. */
    Fork(Snippet known, Snippet other) {
        offset = known.lengthInCommon(other);
        length = Math.max(1, Math.min(Long.BYTES, Math.min(known.length(), other.length()) - offset));
    }

    @Nullable
    Layout suggest(byte[] bytes, int at, int to) {
        Layout layout = at + offset + length <= to ? layouts[slotOf(wordAt(bytes, at))] : null;
        return layout != null || shorter == null ? layout : shorter.suggest(bytes, at, to);
    }

    /** For a record that got no suggestion. Its passage starts at {@code at}. */
    void add(Snippet known, Snippet passage, byte[] bytes, int at, Layout layout) {
        // A single byte may be the first of a hole, which has few that it can be.
        if (offset + length > passage.length() + (length == 1 ? 1 : 0)) {
            shorter = shorter == null ? new Fork(known, passage) : shorter;
            shorter.add(known, passage, bytes, at, layout);
            return;
        }
        if (++size * 2 > words.length) {
            long[] oldWords = words;
            @Nullable Layout[] oldLayouts = layouts;
            words = new long[2 * oldWords.length];
            layouts = new Layout[words.length];
            for (int slot = 0; slot < oldWords.length; slot++) {
                if (oldLayouts[slot] != null) {
                    put(oldWords[slot], oldLayouts[slot]);
                }
            }
        }
        put(wordAt(bytes, at), layout);
    }

    private void put(long word, Layout layout) {
        int slot = slotOf(word);
        words[slot] = word;
        layouts[slot] = layout;
    }

    private long wordAt(byte[] bytes, int at) {
        return Bytes.wordOrRest(bytes, at + offset) & Bytes.maskOf(length);
    }

    private int slotOf(long word) {
        int slot = (int) ((word * MIX) >>> 40) & (words.length - 1);
        while (layouts[slot] != null && words[slot] != word) {
            slot = (slot + 1) & (words.length - 1);
        }
        return slot;
    }
}
