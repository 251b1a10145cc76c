package org.sal.formats.json;

import org.jspecify.annotations.Nullable;
import org.sal.formats.ReadOptions;
import org.sal.formats.RecordParser;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Draft;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.Products;

/** Reads one JSON record, and maps it as its product's. */
public final class JsonRecords implements RecordParser {
    private final Draft draft;
    private final @Nullable FastJsonScanner fast;
    private final PlainJsonParser plain;
    private final Products products;

    public JsonRecords(Mapper mapper, ReadOptions options) {
        this(mapper, options, true);
    }

    /** A record that was itself taken out of an export {@code unwraps} no further. */
    public JsonRecords(Mapper mapper, ReadOptions options, boolean unwraps) {
        draft = mapper.draft;
        fast = options.fastPaths() ? new FastJsonScanner(draft) : null;
        plain = new PlainJsonParser(draft);
        products = new Products(mapper, options, unwraps);
    }

    @Override
    public String parse(byte[] bytes, int from, int to) {
        read(bytes, from, to);
        return map();
    }

    /** Fills the draft under the record's own names. */
    public void read(byte[] bytes, int from, int to) {
        int start = Bytes.skipSpace(bytes, from, to);
        int end = Bytes.trimEnd(bytes, start, to);
        if (fast == null || !fast.scan(bytes, start, end)) {
            draft.clear();
            plain.parse(bytes, start, end);
        }
    }

    public String map() {
        return products.map("JSON");
    }
}
