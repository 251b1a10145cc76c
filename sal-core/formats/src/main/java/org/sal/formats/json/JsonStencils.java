package org.sal.formats.json;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sal.api.Words;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.event.Stencil;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.Move;
import org.sal.formats.product.Products;
import org.sal.formats.product.Trace;
import org.sal.formats.stencil.Hole;
import org.sal.formats.stencil.Stencils;

/**
 * Learns stencils from JSON records. A value is a hole if it has been seen to change while the signature stayed the same, and if
 * its mapping decides nothing by it. All that a record says about its rule is then one passage.
 */
final class JsonStencils {
    private static final int MOST_REMEMBERED_VALUES = 1 << 16;

    private final Mapper mapper;
    private final Draft draft;
    private final FastJsonScanner scanner;
    private final Products products;
    private final Stencils stencils;

    /** For a field that varies, the cell that its hole is read into; for one that a hole is moved to, where it arrives. */
    private final Map<Cell, Cell> standIns = new HashMap<>();

    private final Set<Cell> changing = new HashSet<>();

    /** By signature and field, a hash of the first value. */
    private final Map<String, Map<Cell, Integer>> firstValues = new HashMap<>();

    private int rememberedValues;

    JsonStencils(Mapper mapper, FastJsonScanner scanner, Products products) {
        this.mapper = mapper;
        this.scanner = scanner;
        this.products = products;
        draft = mapper.draft;
        stencils = new Stencils(scanner);
    }

    @Nullable
    Stencil match(byte[] b, int from, int to) {
        return scanner.begin(b, from, to) ? stencils.match(b, from, to) : null;
    }

    /** Reads the record that has just fitted no stencil into the draft, to learn from it. */
    void learn(byte[] b, int from, int to) {
        List<Hole> values = new ArrayList<>();
        draft.clear();
        if (!scanner.scan(b, from, to, values)) {
            return;
        }
        Trace trace = mapper.startTrace();
        String format;
        try {
            format = products.map("JSON");
            draft.finish();
        } finally {
            mapper.endTrace();
        }
        List<Hole> free = new ArrayList<>(values);
        free.removeIf(value -> !trace.decidedNothing(value.cell()));
        // A time is read for each record, since its year and zone may be guesses that the user must be told of.
        Move time = trace.moveTo(draft.time());
        if (time != null
                && products.isCommon(format)
                && draft.time().isPresent()
                && free.stream().anyMatch(value -> value.cell().equals(time.from()))) {
            changing.add(time.from());
            noteChanges(b, free);
            free.removeIf(value -> !changing.contains(value.cell()));
            keep(b, from, to, format, free, trace);
        }
    }

    private void noteChanges(byte[] b, List<Hole> values) {
        if (rememberedValues > MOST_REMEMBERED_VALUES) {
            firstValues.clear();
            rememberedValues = 0;
        }
        String signature = mapper.signatureId.isPresent() ? mapper.signatureId.text() : mapper.signature.text();
        Map<Cell, Integer> known =
                firstValues.computeIfAbsent(Words.shorten(signature, 100), unseen -> new HashMap<>());
        for (Hole value : values) {
            if (!changing.contains(value.cell())) {
                int hash = Bytes.text(b, value.from(), value.to()).hashCode();
                Integer before = known.putIfAbsent(value.cell(), hash);
                if (before == null) {
                    rememberedValues++;
                } else if (before != hash) {
                    changing.add(value.cell());
                    stencils.forget();
                }
            }
        }
    }

    private void keep(byte[] b, int from, int to, String format, List<Hole> values, Trace trace) {
        List<Hole> holes = new ArrayList<>();
        List<Move> moves = new ArrayList<>();
        Map<Cell, Cell> varying = new HashMap<>();
        for (Hole value : values) {
            Cell read = standInFor(value.cell());
            holes.add(new Hole(value.from(), value.to(), read, value.kind()));
            varying.put(value.cell(), read);
            for (Move move : trace.movesFrom(value.cell())) {
                moves.add(move.between(read, standInFor(move.to())));
                varying.put(move.to(), standInFor(move.to()));
            }
        }
        stencils.learn(b, from, to, holes, moves, format, draft, varying);
    }

    private Cell standInFor(Cell field) {
        return standIns.computeIfAbsent(field, unseen -> draft.scratch());
    }
}
