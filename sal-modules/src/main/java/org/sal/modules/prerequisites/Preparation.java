package org.sal.modules.prerequisites;

import org.sal.api.Aggregate;
import org.sal.api.Codec;
import org.sal.api.Codecs;

/** One alert gave a fact that a later one needs. */
record Preparation(Aggregate earlier, Aggregate later, String predicate) {
    static final Codec<Preparation> CODEC = Codec.of(
            (link, out) -> {
                Codecs.AGGREGATE.write(link.earlier, out);
                Codecs.AGGREGATE.write(link.later, out);
                Codecs.TEXT.write(link.predicate, out);
            },
            in -> new Preparation(Codecs.AGGREGATE.read(in), Codecs.AGGREGATE.read(in), Codecs.TEXT.read(in)));
}
