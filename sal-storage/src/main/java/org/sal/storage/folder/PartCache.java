package org.sal.storage.folder;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.sal.storage.memory.EncodedColumn;
import org.sal.storage.memory.Origins;
import org.sal.storage.memory.SharedValues;

/** The columns and origins that are in memory, within a budget. Those asked for most often and most lately stay. */
final class PartCache {
    private record Key(long segment, int offset) {}

    private record Kept(Object part, long bytes) {}

    private final SharedValues values = new SharedValues();
    private final Cache<Key, Kept> parts;

    PartCache(long budgetBytes) {
        parts = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(budgetBytes)
                .weigher((Key key, Kept kept) -> Math.toIntExact(kept.bytes))
                .build();
    }

    SharedValues values() {
        return values;
    }

    EncodedColumn column(long segment, SegmentIndex.Part part, Supplier<EncodedColumn> read) {
        return (EncodedColumn) get(new Key(segment, part.offset()), read, EncodedColumn::bytes);
    }

    Origins origins(long segment, SegmentIndex.Part part, Supplier<Origins> read) {
        return (Origins) get(new Key(segment, part.offset()), read, Origins::bytes);
    }

    private <T> Object get(Key key, Supplier<T> read, ToLongFunction<T> bytes) {
        return parts.get(key, unseen -> {
                    T part = read.get();
                    return new Kept(part, bytes.applyAsLong(part));
                })
                .part;
    }

    void forget(SegmentIndex segment) {
        parts.invalidate(new Key(segment.id(), segment.origins().offset()));
        segment.columns().values().forEach(part -> parts.invalidate(new Key(segment.id(), part.offset())));
    }

    long bytes() {
        parts.cleanUp();
        return parts.policy().eviction().orElseThrow().weightedSize().orElseThrow();
    }
}
