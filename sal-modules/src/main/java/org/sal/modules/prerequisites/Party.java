package org.sal.modules.prerequisites;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Codec;
import org.sal.api.Codecs;

/**
 * An alert that gives a fact or needs it.
 *
 * <p>A fact's parties are chained in no order: most facts have just one, and a list for each would treble their size.
 */
final class Party {
    static final Codec<Party> CHAIN = Codec.of(
            (chain, out) -> {
                for (Party party = chain; party != null; party = party.next) {
                    Codecs.AGGREGATE.write(party.alert, out);
                    out.writeBoolean(party.gives);
                    out.writeBoolean(party.next != null);
                }
            },
            in -> {
                Party chain = new Party(Codecs.AGGREGATE.read(in), in.readBoolean());
                while (in.readBoolean()) {
                    chain = new Party(Codecs.AGGREGATE.read(in), in.readBoolean()).followedBy(chain);
                }
                return chain;
            });

    /** Takers come first, so that a giver of the same instant does not count as earlier. */
    private static final Comparator<Party> ORDER = (a, b) -> a.first != b.first
            ? Long.compare(a.first, b.first)
            : a.gives != b.gives
                    ? Boolean.compare(a.gives, b.gives)
                    : a.alert.key().compareTo(b.alert.key());

    final Aggregate alert;
    final boolean gives;

    /** The alert's, copied so that sorting need not visit the alert. */
    private final long first;

    private @Nullable Party next;

    Party(Aggregate alert, boolean gives) {
        this.alert = alert;
        this.gives = gives;
        first = alert.first();
    }

    /** Hangs another chain on the end of this one, at the cost of this one's length. */
    Party followedBy(Party chain) {
        Party end = this;
        while (end.next != null) {
            end = end.next;
        }
        end.next = chain;
        return this;
    }

    boolean isAlone() {
        return next == null;
    }

    List<Party> inTimeOrder() {
        List<Party> parties = new ArrayList<>();
        for (Party party = this; party != null; party = party.next) {
            parties.add(party);
        }
        parties.sort(ORDER);
        return parties;
    }
}
