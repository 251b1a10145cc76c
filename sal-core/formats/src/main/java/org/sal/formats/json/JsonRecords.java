package org.sal.formats.json;

import org.jspecify.annotations.Nullable;
import org.sal.formats.ReadOptions;
import org.sal.formats.RecordParser;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Draft;
import org.sal.formats.event.Stencil;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.Products;
import org.sal.formats.stencil.Effort;

/** Reads one JSON record, and maps it as its product's. */
public final class JsonRecords implements RecordParser {
    private final Mapper mapper;
    private final Draft draft;
    private final @Nullable FastJsonScanner fast;
    private final PlainJsonParser plain;
    private final Products products;
    private final Effort effort = new Effort();
    private @Nullable JsonStencils stencils;

    public JsonRecords(Mapper mapper, ReadOptions options) {
        this(mapper, options, true);
    }

    /** A record that was itself taken out of an export {@code unwraps} no further. */
    public JsonRecords(Mapper mapper, ReadOptions options, boolean unwraps) {
        this.mapper = mapper;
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

    @Override
    public @Nullable Stencil match(byte[] bytes, int from, int to) {
        if (fast == null || !effort.mayTry()) {
            return null;
        }
        if (stencils == null) {
            stencils = new JsonStencils(mapper, fast, products);
        }
        Stencil stencil = stencils.match(bytes, from, to);
        if (stencil == null && effort.mayLearn()) {
            stencils.learn(bytes, from, to);
        }
        return stencil;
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
