package org.sal.modules.sigma.match;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Value;

/**
 * Many conditions, ready to be evaluated together over columns. Any number of threads may use it.
 *
 * <p>Each distinct value of a field is searched once for the patterns of all conditions. The conditions are then evaluated
 * for 64 events at a time, cheapest part first, and each part only for the events that are still undecided.
 */
public final class Program {
    private static final int KEYWORD_COST = 4;
    private static final int SLOW_COST = 16;

    private final FieldMap map;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final Step[] conditions;
    private final List<PatternIndex> indexes;

    private record Field(String name, int place, Map<List<Glob>, Integer> tests) {}

    private interface Step {
        /** Those of the events for which it holds. */
        long keep(Pass pass, long events);
    }

    private record Priced(Step step, int cost) {}

    public Program(List<Condition> conditions, FieldMap map) {
        this.map = map;
        this.conditions =
                conditions.stream().map(condition -> compile(condition).step).toArray(Step[]::new);
        indexes = fields.values().stream()
                .map(field -> new PatternIndex(List.copyOf(field.tests.keySet())))
                .toList();
    }

    /** For each condition that holds for any of the rows, by its place, those rows. */
    public SortedMap<Integer, int[]> run(FieldMap.Spellings batch, int[] rows) {
        Pass pass = new Pass(batch, rows);
        IntStream.@Nullable Builder[] found = new IntStream.Builder[conditions.length];
        for (; pass.from < rows.length; pass.from += Long.SIZE) {
            runBlock(pass, found);
        }
        SortedMap<Integer, int[]> matches = new TreeMap<>();
        for (int condition = 0; condition < found.length; condition++) {
            IntStream.Builder matched = found[condition];
            if (matched != null) {
                matches.put(condition, matched.build().toArray());
            }
        }
        return matches;
    }

    private void runBlock(Pass pass, IntStream.@Nullable Builder[] found) {
        long events = -1L >>> (Long.SIZE - Math.min(Long.SIZE, pass.rows.length - pass.from));
        for (int condition = 0; condition < conditions.length; condition++) {
            for (long left = conditions[condition].keep(pass, events); left != 0; left &= left - 1) {
                IntStream.Builder matched = Objects.requireNonNullElseGet(found[condition], IntStream::builder);
                found[condition] = matched.add(pass.rows[pass.from + Long.numberOfTrailingZeros(left)]);
            }
        }
    }

    private Priced compile(Condition condition) {
        if (condition instanceof Condition.All all) {
            return combine(all.parts(), Program::all);
        }
        if (condition instanceof Condition.Any any) {
            return combine(any.parts(), Program::any);
        }
        if (condition instanceof Condition.Not not) {
            Priced inner = compile(not.part());
            Step step = inner.step;
            // A negation is mostly a filter, which lets nearly all events through.
            return new Priced((pass, events) -> events & ~step.keep(pass, events), inner.cost + 1);
        }
        if (condition instanceof Condition.Text text) {
            Field field = field(text.field());
            int test = field.tests.computeIfAbsent(text.patterns(), unseen -> field.tests.size());
            return new Priced(
                    (pass, events) -> events & pass.scan(field).passing(test, pass.from),
                    field.name.isEmpty() ? KEYWORD_COST : 0);
        }
        if (condition instanceof Condition.Present present) {
            Field field = field(present.field());
            return new Priced((pass, events) -> pass.scan(field).having(pass.from, events), 2);
        }
        if (condition instanceof Condition.Passes passes) {
            Field field = field(passes.field());
            return new Priced((pass, events) -> pass.scan(field).passing(passes.test(), pass.from, events), SLOW_COST);
        }
        return new Priced(related((Condition.Related) condition), SLOW_COST);
    }

    private Priced combine(List<Condition> parts, Function<Step[], Step> operator) {
        List<Priced> priced = new ArrayList<>(parts.size());
        parts.forEach(part -> priced.add(compile(part)));
        priced.sort(Comparator.comparingInt(Priced::cost));
        return new Priced(
                operator.apply(priced.stream().map(Priced::step).toArray(Step[]::new)),
                priced.isEmpty() ? 0 : priced.get(priced.size() - 1).cost);
    }

    private static Step all(Step[] steps) {
        return (pass, events) -> {
            long left = events;
            for (int i = 0; i < steps.length && left != 0; i++) {
                left = steps[i].keep(pass, left);
            }
            return left;
        };
    }

    private static Step any(Step[] steps) {
        return (pass, events) -> {
            long open = events;
            for (int i = 0; i < steps.length && open != 0; i++) {
                open &= ~steps[i].keep(pass, open);
            }
            return events & ~open;
        };
    }

    private Step related(Condition.Related related) {
        Field field = field(related.field());
        Field other = field(related.other());
        return (pass, events) -> {
            long kept = 0;
            for (long left = events; left != 0; left &= left - 1) {
                int place = pass.from + Long.numberOfTrailingZeros(left);
                for (Value one : pass.scan(field).itemsAt(place)) {
                    for (Value another : pass.scan(other).itemsAt(place)) {
                        kept |= related.relation().test(one.text(), another.text()) ? Long.lowestOneBit(left) : 0;
                    }
                }
            }
            return kept;
        };
    }

    private Field field(String name) {
        return fields.computeIfAbsent(name, unseen -> new Field(name, fields.size(), new LinkedHashMap<>()));
    }

    /** One thread's way through some rows. A field is decoded when a condition first gets to it. */
    private final class Pass {
        final FieldMap.Spellings batch;
        final int[] rows;
        final @Nullable FieldScan[] scans = new FieldScan[fields.size()];
        int from;

        Pass(FieldMap.Spellings batch, int[] rows) {
            this.batch = batch;
            this.rows = rows;
        }

        FieldScan scan(Field field) {
            FieldScan scan = scans[field.place];
            return scan != null ? scan : open(field);
        }

        private FieldScan open(Field field) {
            FieldScan scan = new FieldScan(
                    batch.columns,
                    map.resolve(field.name, batch),
                    field.name.isEmpty(),
                    rows,
                    indexes.get(field.place));
            scans[field.place] = scan;
            return scan;
        }
    }
}
