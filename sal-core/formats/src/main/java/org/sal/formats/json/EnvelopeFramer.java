package org.sal.formats.json;

import java.util.Set;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Framer;

/** Finds the records in an API's answer, such as the hits of Elasticsearch's {@code {"took": 3, "hits": {"hits": [...]}}}. */
public final class EnvelopeFramer implements Framer {
    private static final Set<String> EXPORT_LISTS = Set.of("hits", "results", "Records");
    private static final Set<String> OTHER_LISTS = Set.of(
            "records", "events", "Events", "alerts", "data", "items", "logs", "value", "findings", "Findings", "rows");
    private static final Set<String> ABOUT_THE_LIST = Set.of(
            "took timed_out terminated_early num_reduce_phases _shards _clusters _scroll_id pit_id total max_score aggregations preview init_offset post_process_count messages fields highlighted count status meta metadata next nextLink NextToken @odata.context @odata.nextLink"
                    .split(" "));
    private static final int LONGEST_KEY = 24;
    private static final int NONE = -1;

    private final JsonFramer objects = new JsonFramer();

    /** Whether a text starts with such an envelope. Everyday names of lists count only if it is the text's one object. */
    public static boolean recognises(byte[] b, boolean severalObjects) {
        int list = b.length > 0 && b[0] == '{' ? afterListStart(b, 0, b.length, !severalObjects) : NONE;
        int first = list == NONE ? b.length : Bytes.skipSpace(b, list, b.length);
        return first < b.length && (b[first] == '{' || b[first] == ']');
    }

    @Override
    public int endOfPiece(byte[] b, int from, int to, boolean atEnd) {
        if (b[from] == '}') {
            return from + 1;
        }
        if (ABOUT_THE_LIST.contains(keyAt(b, from, to))) {
            return endOfValue(b, valueOf(b, from, to), to);
        }
        int list = b[from] == '{' ? afterListStart(b, from, to, true) : NONE;
        return list == NONE ? objects.endOfPiece(b, from, to, atEnd) : list;
    }

    @Override
    public boolean isRecord(byte[] b, int from, int to) {
        return b[from] == '{'
                ? afterListStart(b, from, to, true) == NONE
                : b[from] != '}' && !ABOUT_THE_LIST.contains(keyAt(b, from, to)) && objects.isRecord(b, from, to);
    }

    private static int afterListStart(byte[] b, int brace, int to, boolean anyName) {
        int at = Bytes.skipSpace(b, brace + 1, to);
        while (at < to) {
            String key = keyAt(b, at, to);
            int value = key.isEmpty() ? to : valueOf(b, at, to);
            if (value == to) {
                return NONE;
            }
            if (b[value] == '[' && (EXPORT_LISTS.contains(key) || (anyName && OTHER_LISTS.contains(key)))) {
                return value + 1;
            }
            int end = b[value] == '{' && key.equals("hits")
                    ? value
                    : ABOUT_THE_LIST.contains(key) ? endOfValue(b, value, to) : NEEDS_MORE;
            if (end == NEEDS_MORE || (end != value && b[end] != ',')) {
                return NONE;
            }
            at = Bytes.skipSpace(b, end + 1, to);
        }
        return NONE;
    }

    private static String keyAt(byte[] b, int at, int to) {
        int close = b[at] == '"' ? Bytes.indexOf(b, at + 1, Math.min(to, at + LONGEST_KEY), '"') : -1;
        return close < 0 ? "" : Bytes.text(b, at + 1, close);
    }

    private static int valueOf(byte[] b, int key, int to) {
        int colon = Bytes.skipSpace(b, Bytes.indexOf(b, key + 1, to, '"') + 1, to);
        return Bytes.skipSpace(b, Math.min(colon + 1, to), to);
    }

    /** The place of the comma or bracket that follows a value. */
    private static int endOfValue(byte[] b, int from, int to) {
        int depth = 0;
        for (int at = from; at < to; at++) {
            if (b[at] == '"') {
                at = JsonFramer.endOfString(b, at + 1, to);
            } else if (b[at] == '{' || b[at] == '[') {
                depth++;
            } else if (b[at] == ',' ? depth == 0 : (b[at] == '}' || b[at] == ']') && depth-- == 0) {
                return at;
            }
        }
        return NEEDS_MORE;
    }
}
