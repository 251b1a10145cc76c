package org.sal.modules.qrock;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sal.api.Aggregate;
import org.sal.api.AnalysisModule;
import org.sal.api.Context;
import org.sal.api.Key;
import org.sal.api.Parameter;
import org.sal.api.Result;
import org.sal.api.Words;
import org.sal.modules.common.UnionFind;
import org.sal.modules.common.clusters.Components;
import org.sal.modules.common.clusters.Describer;
import org.sal.modules.common.clusters.Likeness;

/**
 * Clusters events as the connected components of ROCK's neighbour graph (QROCK; Dutta, Mahanta and Pujari, 2005).
 *
 * <p>{@link Clustering} finds the components of each part of the data, in O(n * C(d, m)) for m of d equal fields. Those
 * that meet at the border of two slices of time are then stitched together.
 *
 * <p>One event that resembles two clusters joins them. Use {@code rock} where that matters.
 */
public final class QrockModule implements AnalysisModule {
    /** Nobody opens more graphs than this, and drawing every small cluster would take a third of the time. */
    private static final int MOST_DRAWN = 10_000;

    @Override
    public String id() {
        return "qrock";
    }

    @Override
    public String description() {
        return "Clusters events that are chained by sharing most of their values.";
    }

    @Override
    public Reads reads() {
        return Reads.EVENTS;
    }

    @Override
    public List<Parameter<?>> parameters() {
        return Likeness.PARAMETERS;
    }

    @Override
    public Result run(Context context) {
        Likeness likeness = Likeness.of(context, id());
        List<Piece> pieces = Components.mayOffload(likeness, context.compute())
                ? Gathering.pieces(new Clustering(likeness), context.compute())
                : context.compute().overEvents(new Clustering(likeness));
        Describer describer = new Describer(likeness);
        List<List<Aggregate>> clusters = stitch(pieces);
        long[] sizes = clusters.stream().mapToLong(Describer::size).sorted().toArray();
        long leastDrawn = sizes.length <= MOST_DRAWN ? 0 : sizes[sizes.length - MOST_DRAWN];
        List<String> notes = new ArrayList<>(
                Describer.notes(pieces.stream().mapToLong(Piece::withoutTime).sum()));
        if (leastDrawn > 0 && leastDrawn > sizes[0]) {
            notes.add("Clusters of fewer than " + Words.count(leastDrawn, "event")
                    + " have no graph, as there are so many.");
        }
        return Result.of(
                        context.compute().each(clusters, cluster -> describer.describe(cluster, List.of(), leastDrawn)))
                .withNotes(notes);
    }

    private static List<List<Aggregate>> stitch(List<Piece> pieces) {
        UnionFind joined = new UnionFind(pieces.size());
        Map<Key, Integer> pieceOfEvent = new HashMap<>();
        for (int piece = 0; piece < pieces.size(); piece++) {
            for (Key event : pieces.get(piece).border()) {
                Integer other = pieceOfEvent.putIfAbsent(event, piece);
                if (other != null) {
                    joined.union(piece, other);
                }
            }
        }
        List<List<Aggregate>> clusters = new ArrayList<>();
        for (List<Piece> set : joined.sets(pieces)) {
            List<Aggregate> members = set.size() == 1
                    ? set.get(0).members()
                    : set.stream().flatMap(piece -> piece.members().stream()).toList();
            if (members.size() > 1 || (members.size() == 1 && members.get(0).count() > 1)) {
                clusters.add(members);
            }
        }
        return clusters;
    }
}
