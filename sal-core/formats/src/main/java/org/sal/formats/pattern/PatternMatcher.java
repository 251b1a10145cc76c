package org.sal.formats.pattern;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.OurNames;
import org.sal.formats.time.TimeFormat;

/** Reads a line by the first of some patterns that fits it, for one thread. */
public final class PatternMatcher {
    private final class Bound {
        final LinePattern pattern;
        final Matcher matcher;
        final List<Cell> cells;
        final List<String> groups;
        final Map<Cell, byte[]> constants = new LinkedHashMap<>();

        Bound(LinePattern pattern) {
            this.pattern = pattern;
            matcher = pattern.expression.matcher("");
            cells = pattern.fields.stream().map(to.draft::given).toList();
            groups = IntStream.range(0, cells.size())
                    .mapToObj(group -> "g" + group)
                    .toList();
            pattern.constants.forEach((field, text) -> constants.put(to.draft.given(field), Bytes.of(text)));
        }
    }

    private final Mapper to;
    private final OurNames ourNames;
    private final List<Bound> patterns = new ArrayList<>();
    private final MeteredLine line = new MeteredLine();
    private final Cell time;
    private final Cell signature;

    public PatternMatcher(Mapper to, List<LinePattern> patterns) {
        this.to = to;
        ourNames = new OurNames(to);
        time = to.draft.given(Fields.CREATION_TIME);
        signature = to.draft.given(Fields.CLASSIFICATION_TEXT);
        patterns.forEach(pattern -> this.patterns.add(new Bound(pattern)));
    }

    /**
     * A user's patterns match the whole text, and one that names a signature gives an alert.
     *
     * @param program that of the syslog header before the text, if any
     * @return the pattern's name, or null if none fits
     */
    public @Nullable String readWhole(byte[] b, int from, int end, String program) {
        line.reset(b, from, end);
        for (Bound bound : patterns) {
            try {
                if ((bound.pattern.program == null || bound.pattern.program.equals(program))
                        && line.matches(bound.matcher, true)) {
                    take(bound);
                    ourNames.map(signature.isPresent());
                    return bound.pattern.name;
                }
            } catch (MeteredLine.TooCostly gaveUp) {
                throw new BadRecord("the pattern '" + bound.pattern.name
                        + "' takes too many steps on this line; make its repeats more specific");
            }
        }
        return null;
    }

    /** Our patterns match a message's beginning, and give a log event unless they say otherwise. */
    public boolean readStart(byte[] b, int from, int end) {
        line.reset(b, from, end);
        try {
            for (Bound bound : patterns) {
                if (line.matches(bound.matcher, false)) {
                    take(bound);
                    ourNames.map(false);
                    return true;
                }
            }
            return false;
        } catch (MeteredLine.TooCostly noSuchMessage) {
            return false;
        }
    }

    private void take(Bound bound) {
        for (int i = 0; i < bound.cells.size(); i++) {
            int start = bound.matcher.start(bound.groups.get(i));
            if (start >= 0) {
                line.addTo(bound.cells.get(i), start, bound.matcher.end(bound.groups.get(i)));
            }
        }
        bound.constants.forEach((cell, text) -> {
            if (!cell.isPresent()) {
                cell.addNumberOrText(text, 0, text.length);
            }
        });
        TimeFormat format = bound.pattern.timeFormat;
        if (format != null && time.isPresent()) {
            time.setNumber(Cell.Kind.TIME, format.read(time.text(), to.times));
        }
    }
}
