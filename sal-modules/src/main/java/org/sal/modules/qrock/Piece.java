package org.sal.modules.qrock;

import java.util.List;
import org.sal.api.Aggregate;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.api.Key;

/**
 * The part of a cluster that lies in one slice of time, or else a number of events that were left out.
 *
 * @param border events that a neighbouring slice sees too; pieces that have one in common are one cluster
 */
record Piece(List<Aggregate> members, List<Key> border, long withoutTime) {
    private static final Codec<List<Aggregate>> MEMBERS = Codecs.listOf(Codecs.AGGREGATE);
    private static final Codec<List<Key>> BORDER = Codecs.listOf(Codecs.KEY);
    static final Codec<Piece> CODEC = Codec.of(
            (piece, out) -> {
                MEMBERS.write(piece.members, out);
                BORDER.write(piece.border, out);
                out.writeLong(piece.withoutTime);
            },
            in -> new Piece(MEMBERS.read(in), BORDER.read(in), in.readLong()));
}
