package org.sal.formats.json;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Snippet;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;

/**
 * The shapes of the JSON records seen so far, as a machine that steps from value to value.
 *
 * <p>Between two values stands glue, such as <code>},"flow":{"start":</code>. A sensor's records have few shapes, so
 * after one key there are few kinds of glue. Each is parsed once; from then on, comparing it is all it takes.
 */
final class Shapes {
    private static final int DEEPEST = 16;
    private static final int LONGEST_KEY = 60;
    private static final int LONGEST_GLUE = 400;
    private static final int STEPS_PER_KEY = 8;

    /** Keys that hold only nulls count toward no limit, and must not pile up here. */
    private static final int MOST_KEYS = 100_000;

    /** An object at one place in the records. */
    private static final class Scope {
        final @Nullable Scope outer;
        final String prefix;
        final int depth;
        final Map<String, Scope> inner = new HashMap<>();
        final Map<String, Leaf> leaves = new HashMap<>();

        /** The first items of its arrays of objects. */
        final Map<String, Scope> arrays = new HashMap<>();

        /** For an item of an array, the array's prefix. */
        final @Nullable String array;

        final int index;

        @Nullable
        Scope nextItem;

        Scope(@Nullable Scope outer, String prefix) {
            this(outer, prefix, null, 0);
        }

        private Scope(@Nullable Scope outer, String prefix, @Nullable String array, int index) {
            this.outer = outer;
            this.prefix = prefix;
            this.array = array;
            this.index = index;
            depth = outer == null ? 1 : outer.depth + 1;
        }

        Scope item(String arrayPrefix, int number) {
            return new Scope(this, arrayPrefix + number + ".", arrayPrefix, number);
        }
    }

    /** A key whose value is not an object, and the steps that have followed that value. */
    static final class Leaf {
        private final Scope scope;
        private final String name;
        private @Nullable Cell cell;
        private @Nullable Step steps;

        private Leaf(Scope scope, String name) {
            this.scope = scope;
            this.name = name;
        }

        Cell cell(Draft draft) {
            if (cell == null) {
                cell = draft.given(name);
            }
            return cell;
        }
    }

    /** Some glue, and the key that it leads to; none if it ends the record. */
    static final class Step {
        final @Nullable Leaf leaf;
        final Snippet glue;
        private @Nullable Step alternative;

        private Step(@Nullable Leaf leaf, byte[] bytes, int from, int to) {
            this.leaf = leaf;
            glue = new Snippet(bytes, from, to);
        }
    }

    private Leaf start = new Leaf(new Scope(null, ""), "");
    private int keys;

    /** Where every record starts, before its opening brace. */
    Leaf start() {
        if (keys > MOST_KEYS) {
            start = new Leaf(new Scope(null, ""), "");
            keys = 0;
        }
        return start;
    }

    /** The step over the glue at this place, or null if it is not plain, valid JSON. The record ends in a brace. */
    @Nullable
    Step next(Leaf after, byte[] b, int at, int to) {
        for (Step step = after.steps; step != null; step = step.alternative) {
            if (step.glue.startsAt(b, at, to)) {
                return step;
            }
        }
        return learn(after, b, at, to);
    }

    private @Nullable Step learn(Leaf after, byte[] b, int at, int to) {
        Step learnt = parseGlue(after, b, at, to);
        if (learnt != null) {
            // The first steps seen stay in front, and rare ones take turns in the last place.
            Step last = after.steps;
            for (int place = 2; last != null && last.alternative != null && place < STEPS_PER_KEY; place++) {
                last = last.alternative;
            }
            if (last == null) {
                after.steps = learnt;
            } else {
                last.alternative = learnt;
            }
        }
        return learnt;
    }

    private @Nullable Step parseGlue(Leaf after, byte[] b, int from, int to) {
        Scope scope = after.scope;
        boolean justOpened = after.name.isEmpty();
        for (int at = Bytes.skipSpace(b, justOpened ? from + 1 : from, to);
                at < to && at - from < LONGEST_GLUE;
                at = Bytes.skipSpace(b, at + 1, to)) {
            if (b[at] == '}') {
                if (scope.outer == null) {
                    return new Step(null, b, from, at + 1);
                }
                if (scope.array != null) {
                    at = Bytes.skipSpace(b, at + 1, to);
                    int item = at < to && b[at] == ',' ? Bytes.skipSpace(b, at + 1, to) : to;
                    if (item < to && b[item] == '{') {
                        if (scope.nextItem == null) {
                            scope.nextItem = counted(scope.outer.item(scope.array, scope.index + 1));
                        }
                        scope = scope.nextItem;
                        at = item;
                        justOpened = true;
                        continue;
                    }
                    if (at == to || b[at] != ']') {
                        return null;
                    }
                }
                scope = scope.outer;
                justOpened = false;
                continue;
            }
            int quote = justOpened ? at : Bytes.skipSpace(b, at + 1, to);
            int close =
                    (justOpened || b[at] == ',') && b[quote] == '"' ? FastJsonScanner.plainStringEnd(b, quote, to) : -1;
            if (close <= quote + 1 || close - quote > LONGEST_KEY) {
                return null;
            }
            int colon = Bytes.skipSpace(b, close + 1, to);
            if (b[colon] != ':' || scope.depth == DEEPEST) {
                return null;
            }
            at = Bytes.skipSpace(b, colon + 1, to);
            String key = Bytes.text(b, quote + 1, close);
            Scope here = scope;
            if (b[at] == '[' && b[Bytes.skipSpace(b, at + 1, to)] == '{') {
                at = Bytes.skipSpace(b, at + 1, to);
                scope = here.arrays.computeIfAbsent(key, unseen -> counted(here.item(here.prefix + key + ".", 0)));
                justOpened = true;
                continue;
            }
            if (b[at] != '{') {
                return new Step(
                        here.leaves.computeIfAbsent(key, unseen -> counted(new Leaf(here, here.prefix + key))),
                        b,
                        from,
                        at);
            }
            scope = here.inner.computeIfAbsent(key, unseen -> counted(new Scope(here, here.prefix + key + ".")));
            justOpened = true;
        }
        return null;
    }

    /** For a key that had a plain value, and now has an object or more white space before its value. */
    @Nullable
    Step relearn(Leaf after, byte[] b, int at, int to) {
        return parseGlue(after, b, at, to);
    }

    private <T> T counted(T key) {
        keys++;
        return key;
    }
}
