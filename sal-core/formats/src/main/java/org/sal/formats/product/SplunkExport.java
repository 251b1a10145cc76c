package org.sal.formats.product;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sal.api.Value;
import org.sal.formats.ReadOptions;
import org.sal.formats.RecordParser;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.event.PerCell;
import org.sal.formats.event.Renaming;
import org.sal.formats.lines.LogLines;
import org.sal.formats.time.TimeReader;

/** A row of a search that Splunk exported as JSON or CSV. Splunk's own fields are kept under {@code splunk.}. */
final class SplunkExport {
    static final String RESULT = "result.";
    static final String RAW = "_raw";

    private static final String PREFIX = "splunk.";
    private static final Pattern SPLUNKS_OWN = Pattern.compile(
            "_[a-z]+|host|source|sourcetype|index|linecount|punct|splunk_server\\w*|eventtype|date_[a-z]+|time(start|end)pos");

    private final Mapper to;
    private final Draft draft;
    private final ReadOptions options;
    private final Cell preview;
    private final Cell time;
    private final Cell raw;
    private final Cell bareTime;
    private final Cell sourceType;
    private final Renaming outOfResult;
    private final Renaming ownAside;
    private final PerCell<Cell> aside;
    private final PerCell<Cell> inRecord;
    private final List<Cell> names = new ArrayList<>();
    private final List<Value> values = new ArrayList<>();
    private @Nullable LogLines lines;

    SplunkExport(Mapper to, ReadOptions options) {
        this.to = to;
        this.options = options;
        draft = to.draft;
        preview = draft.given("preview");
        time = draft.given(PREFIX + "_time");
        raw = draft.given(RAW);
        bareTime = draft.given("_time");
        sourceType = draft.given("sourcetype");
        outOfResult = new Renaming(draft, name -> name.startsWith(RESULT) ? name.substring(RESULT.length()) : name);
        Set<String> row = Set.of("preview", "offset", "lastrow");
        ownAside = new Renaming(
                draft,
                name -> name.equals(RAW)
                        ? "message"
                        : row.contains(name) || SPLUNKS_OWN.matcher(name).matches() ? PREFIX + name : name);
        aside = new PerCell<>(cell -> draft.given(PREFIX + cell.name()));
        // Splunk marks the fields that it found in arrays with {}.
        inRecord = new PerCell<>(cell -> draft.given(cell.name().replace("{}", "")));
    }

    /** Whether it is a row without its raw record. */
    boolean recognises() {
        if (preview.kind() != Cell.Kind.FLAG) {
            return bareTime.isPresent() && sourceType.isPresent();
        }
        return holdsResult() || draft.given("lastrow").isPresent();
    }

    private boolean holdsResult() {
        for (int i = 0; i < draft.size(); i++) {
            if (draft.cell(i).name().startsWith(RESULT)) {
                return true;
            }
        }
        return false;
    }

    /** Reads the raw record if it is in a format of ours; else the fields that Splunk found, by {@code mapFields}. */
    String unwrap(Supplier<String> mapFields) {
        if (preview.isPresent() && !raw.isPresent() && !holdsResult()) {
            return RecordParser.NO_EVENT;
        }
        outOfResult.apply();
        if (lines == null) {
            lines = new LogLines(to, options, false);
        }
        String label;
        if (raw.kind() == Cell.Kind.TEXT && lines.reads(raw.bytes(), raw.from(), raw.to())) {
            label = readRaw(lines);
        } else {
            ownAside.apply();
            to.time(time);
            label = mapFields.get();
        }
        return label.isEmpty() ? label : label + " in a Splunk export";
    }

    private String readRaw(LogLines parser) {
        byte[] record = Arrays.copyOfRange(raw.bytes(), raw.from(), raw.to());
        raw.clear();
        names.clear();
        values.clear();
        for (int i = 0; i < draft.size(); i++) {
            if (draft.cell(i).isPresent()) {
                names.add(draft.cell(i));
                values.add(draft.cell(i).value());
            }
        }
        draft.clear();
        Set<TimeReader.Guess> guesses = to.times.guesses();
        Set<TimeReader.Guess> earlier = Set.copyOf(guesses);
        guesses.clear();
        try {
            String label = parser.parse(record, 0, record.length, this::dropCopies);
            for (int i = 0; i < names.size(); i++) {
                aside.of(names.get(i)).add(values.get(i));
            }
            // Splunk knew the year and the zone that the record leaves out.
            if (!guesses.isEmpty() && time.isPresent()) {
                to.time.clear();
                guesses.clear();
            }
            to.time(time);
            return label;
        } finally {
            guesses.addAll(earlier);
        }
    }

    /** Splunk's copies of a JSON record's own fields. */
    private void dropCopies() {
        for (int i = names.size() - 1; i >= 0; i--) {
            if (inRecord.of(names.get(i)).text().equals(values.get(i).text())) {
                names.remove(i);
                values.remove(i);
            }
        }
    }
}
