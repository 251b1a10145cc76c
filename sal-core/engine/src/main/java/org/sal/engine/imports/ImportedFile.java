package org.sal.engine.imports;

import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.sal.api.Times;
import org.sal.engine.store.BytesIn;
import org.sal.engine.store.BytesOut;
import org.sal.engine.store.DurableStore;
import org.sal.formats.Conventions;
import org.sal.formats.InputFormat;
import org.sal.formats.ReadOptions;

/**
 * What a store remembers of one file, under whichever names it came.
 *
 * @param name the source in its events' origins, which no other import has
 * @param written when the file had last been written at its first import, which fixes an inferred year
 * @param onlyEvents whether each record was an event, so that they can be counted again without parsing
 */
public record ImportedFile(
        String name,
        Instant imported,
        Instant written,
        ReadOptions options,
        Fingerprint content,
        long events,
        long rejected,
        boolean onlyEvents) {
    private static final String PREFIX = "import/";

    static String keyOf(String name) {
        return PREFIX + name;
    }

    static SortedMap<String, ImportedFile> allIn(DurableStore store) {
        SortedMap<String, ImportedFile> files = new TreeMap<>();
        store.marks(PREFIX).forEach((key, mark) -> {
            String name = key.substring(PREFIX.length());
            files.put(name, read(name, new BytesIn(mark)));
        });
        return files;
    }

    static Optional<ImportedFile> in(DurableStore store, String name) {
        return Optional.ofNullable(store.marks(keyOf(name)).get(keyOf(name)))
                .map(mark -> read(name, new BytesIn(mark)));
    }

    private static ImportedFile read(String name, BytesIn in) {
        Instant imported = Times.instant(in.getLong());
        Instant written = Times.instant(in.getLong());
        InputFormat format = InputFormat.valueOf(in.getText());
        String zone = in.getText();
        ReadOptions options = new ReadOptions(format, zone.isEmpty() ? null : ZoneId.of(zone), in.getInt(), true);
        Fingerprint content = new Fingerprint(in.getLong(), in.getText(), in.getAll(in::getLong), in.getText());
        long events = in.getLong();
        long rejected = in.getLong();
        boolean onlyEvents = in.getByte() != 0;
        Map<String, String> conventions = new HashMap<>();
        while (in.hasMore()) {
            conventions.put(in.getText(), in.getText());
        }
        return new ImportedFile(
                name,
                imported,
                written,
                options.with(Conventions.of(conventions)),
                content,
                events,
                rejected,
                onlyEvents);
    }

    byte[] toMark() {
        BytesOut out = new BytesOut();
        out.putLong(Times.micros(imported));
        out.putLong(Times.micros(written));
        out.putText(options.format().name());
        out.putText(options.zone() == null ? "" : options.zone().getId());
        out.putInt(options.year());
        out.putLong(content.length());
        out.putText(content.hash());
        out.putAll(content.checkpoints(), out::putLong);
        out.putText(content.header());
        out.putLong(events);
        out.putLong(rejected);
        out.putByte(onlyEvents ? 1 : 0);
        options.conventions().texts().forEach((option, text) -> {
            out.putText(option);
            out.putText(text);
        });
        return out.take();
    }
}
