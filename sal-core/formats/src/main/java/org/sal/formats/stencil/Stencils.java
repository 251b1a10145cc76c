package org.sal.formats.stencil;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sal.formats.bytes.Snippet;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.event.Stencil;
import org.sal.formats.product.Move;

/** One thread's stencils for one syntax. It starts afresh when they take too much memory. */
public final class Stencils {
    private static final int LONGEST_RECORD = 1 << 13;
    private static final int MOST_BYTES = 8 << 20;
    private static final int BYTES_OF_A_FIELD = 64;

    private final Hole.Reader reader;
    private final Map<Snippet, Snippet> sharedPassages = new HashMap<>();
    private @Nullable Layout first;
    private int count;
    private int bytes;

    // Where the last record left all known layouts.
    private @Nullable Layout missed;
    private int missedPassage;
    private int missedAt;

    public Stencils(Hole.Reader reader) {
        this.reader = reader;
    }

    /** The stencil that a record fits, with the record's values. */
    public @Nullable Stencil match(byte[] b, int from, int to) {
        Layout layout = first;
        int at = from;
        int i = 0;
        while (layout != null) {
            Snippet passage = layout.passages[i];
            int end = passage.startsAt(b, at, to) ? at + passage.length() : -1;
            if (i < layout.holes.length) {
                end = end < 0 ? end : reader.readHole(b, end, to, layout.holes[i], layout.kinds[i]);
                if (end >= 0) {
                    at = end;
                    i++;
                    continue;
                }
            } else if (end == to) {
                missed = null;
                return layout.map() ? layout.stencil : null;
            }
            Fork fork = layout.forks[i];
            Layout next = fork == null ? null : fork.suggest(b, at, to);
            if (next == null) {
                missed = layout;
                missedPassage = i;
                missedAt = at;
            }
            layout = next;
        }
        return null;
    }

    /**
     * Keeps the record that {@link #match} has just missed. The holes are in order, and the draft holds the finished event.
     *
     * @param varying see {@link Stencil}
     */
    public void learn(
            byte[] b,
            int from,
            int to,
            List<Hole> holes,
            List<Move> moves,
            String format,
            Draft draft,
            Map<Cell, Cell> varying) {
        if (bytes > MOST_BYTES) {
            forget();
        }
        if (to - from > LONGEST_RECORD || (first != null && missed == null)) {
            return;
        }
        bytes += 2 * (to - from) + BYTES_OF_A_FIELD * draft.size();
        Layout layout =
                new Layout(passagesOf(b, from, to, holes), holes, moves, new Stencil(count++, format, draft, varying));
        Layout known = missed;
        if (known == null) {
            first = layout;
        } else if (layout.beginsLike(known, missedPassage)) {
            Snippet passage = layout.passages[missedPassage];
            Fork fork = known.forks[missedPassage];
            fork = fork == null ? new Fork(known.passages[missedPassage], passage) : fork;
            fork.add(known.passages[missedPassage], passage, b, missedAt, layout);
            known.forks[missedPassage] = fork;
        }
    }

    /** Layouts share equal passages, so that those stay in the processor's cache. */
    private Snippet[] passagesOf(byte[] b, int from, int to, List<Hole> holes) {
        Snippet[] passages = new Snippet[holes.size() + 1];
        for (int i = 0; i < passages.length; i++) {
            Snippet passage = new Snippet(
                    b,
                    i == 0 ? from : holes.get(i - 1).to(),
                    i == holes.size() ? to : holes.get(i).from());
            passages[i] = Objects.requireNonNullElse(sharedPassages.putIfAbsent(passage, passage), passage);
        }
        return passages;
    }

    public void forget() {
        sharedPassages.clear();
        first = null;
        missed = null;
        count = 0;
        bytes = 0;
    }
}
