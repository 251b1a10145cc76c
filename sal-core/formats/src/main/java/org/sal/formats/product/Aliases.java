package org.sal.formats.product;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.Value;
import org.sal.formats.event.Cell;
import org.sal.formats.event.PerCell;

/**
 * Maps a flat record that is no known product's by what its names commonly mean, and notes the mapping for the user. It is
 * an alert if it names a signature, or has our names.
 */
final class Aliases {
    private static final Set<String> EVERYDAY_WORDS = Set.of(
            Fields.SEVERITY, Fields.CATEGORY, Fields.PROTOCOL, Fields.REFERENCE, Fields.TECHNIQUE, Fields.EVENT_TYPE);
    private static final Pattern CLOCK = Pattern.compile("\\d\\d?:\\d\\d");
    private static final Pattern DATE = Pattern.compile("\\d[-/.]\\d\\d?[-/.]\\d|^\\d{9}");
    private static final Pattern RULE = Pattern.compile("\\[(\\d{1,9}):(\\d{1,18}):(\\d{1,9})] *");
    private static final Pattern XREF = Pattern.compile("\\[Xref => ([^]]{1,2000})]");

    /** A name of the record, with the step that it may take. */
    private record Candidate(Step step, AliasTable.Alias alias, String plainName, Cell outranking) {}

    private final Mapper to;
    private final OurNames ourNames;
    private final PerCell<Optional<Candidate>> candidates;
    private final List<Candidate> present = new ArrayList<>();
    private final List<Cell> ours;
    private final List<Cell> oursAlone;
    private final Cell givenSignature;
    private final Cell givenSeverity;

    /** Our fields in {@code settled} are the user's to map. */
    Aliases(Mapper to, OurNames ourNames, Set<String> settled) {
        this.to = to;
        this.ourNames = ourNames;
        ours = Fields.STANDARD.stream().map(to.draft::given).toList();
        oursAlone = ours.stream()
                .filter(cell -> !EVERYDAY_WORDS.contains(cell.name()))
                .toList();
        givenSignature = to.draft.given(Fields.CLASSIFICATION_TEXT);
        givenSeverity = to.draft.given(Fields.SEVERITY);
        candidates = new PerCell<>(cell -> Optional.ofNullable(AliasTable.of(cell.name()))
                .filter(alias -> !Fields.STANDARD.contains(cell.name()) && !settled.contains(alias.field()))
                .map(alias -> new Candidate(
                        new Step(to, alias.field(), cell, false),
                        alias,
                        AliasTable.plain(cell.name()),
                        to.draft.given(alias.field()))));
    }

    void map() {
        findCandidates();
        joinDateAndClock();
        boolean any = false;
        for (Candidate candidate : present) {
            if (!candidate.alias.needsSignature()) {
                any |= take(candidate);
            }
        }
        if (to.signature.isPresent() || givenSignature.isPresent() || looksLikeAnAlert()) {
            for (Candidate candidate : present) {
                if (candidate.alias.needsSignature()) {
                    any |= take(candidate);
                }
            }
        }
        if (to.signature.isPresent()) {
            splitRule();
        }
        boolean typed = to.type.isPresent();
        boolean alert = typed ? to.isAlert() : to.signature.isPresent() || Cell.anyPresent(any ? oursAlone : ours);
        ourNames.map(alert);
        if (!to.severity.isPresent() && givenSeverity.isPresent()) {
            Severities.take(to, givenSeverity);
        }
    }

    private void findCandidates() {
        present.clear();
        for (int i = 0; i < to.draft.size(); i++) {
            Cell cell = to.draft.cell(i);
            Candidate candidate = cell.isPresent() ? candidates.of(cell).orElse(null) : null;
            if (candidate != null && !candidate.outranking.isPresent()) {
                present.add(candidate);
            }
        }
        present.sort((a, b) -> Integer.compare(a.alias.rank(), b.alias.rank()));
    }

    /** Traffic between two parties with a rule's number or a rank is a sensor's verdict, whatever its text is called. */
    private boolean looksLikeAnAlert() {
        if (!to.sourceAddress.isPresent() || !to.targetAddress.isPresent()) {
            return false;
        }
        boolean ranked = to.signatureId.isPresent() || givenSeverity.isPresent();
        for (Candidate candidate : present) {
            ranked |= candidate.alias.needsSignature()
                    && (candidate.step.ours == to.severity || candidate.step.ours == to.signatureId);
        }
        return ranked;
    }

    private void joinDateAndClock() {
        Candidate date = named(AliasTable.DATE);
        Candidate clock = named(AliasTable.CLOCK);
        if (date != null
                && clock != null
                && !to.time.isPresent()
                && CLOCK.matcher(clock.step.from.text()).lookingAt()) {
            // A spreadsheet gives a date a midnight of its own.
            String day = date.step.from.text();
            day = day.endsWith("00:00:00") ? day.substring(0, day.length() - "00:00:00".length()) : day;
            to.time.setNumber(Cell.Kind.TIME, to.times.read(day + " " + clock.step.from.text()));
            for (Candidate part : List.of(date, clock)) {
                part.step.from.clear();
                to.notes.mapped(part.step.from, to.time);
            }
        }
    }

    private @Nullable Candidate named(String plainName) {
        for (Candidate candidate : present) {
            if (candidate.plainName.equals(plainName)) {
                return candidate;
            }
        }
        return null;
    }

    private boolean take(Candidate candidate) {
        Step step = candidate.step;
        if (step.ours.isPresent() || !step.from.isPresent()) {
            return false;
        }
        if (step.ours == to.time) {
            takeTime(step);
        } else if (step.ours == to.severity && candidate.alias.needsSignature() && Mapper.whole(step.from) >= 0) {
            to.setPriority(Mapper.whole(step.from) <= 4 ? Mapper.whole(step.from) : 0);
        } else if (step.ours.name().equals(Fields.REFERENCE) && step.from.text().startsWith("[Xref")) {
            XREF.matcher(step.from.text())
                    .results()
                    .forEach(link -> step.ours.add(new Value.Many(List.of(Value.of(link.group(1))))));
        } else if (step.from.kind() != Cell.Kind.FLAG
                && !(step.ours == to.signature && step.from.kind() == Cell.Kind.WHOLE)
                && !(step.ours == to.targetName && to.targetAddress.isPresent() && candidate.alias.needsSignature())) {
            step.run();
        }
        if (step.ours.isPresent()) {
            to.notes.mapped(step.from, step.ours);
        }
        return step.ours.isPresent();
    }

    /** A date that cannot be read rejects its record. Anything else under such a name may be a duration. */
    private void takeTime(Step step) {
        if (DATE.matcher(step.from.text()).find()) {
            step.run();
        } else {
            to.timeIfReadable(step.from);
        }
    }

    /** Tables that were made from Snort's alerts have {@code [gid:sid:rev]} before the text. */
    private void splitRule() {
        if (to.signature.bytes()[to.signature.from()] != '[' || to.signatureId.isPresent()) {
            return;
        }
        String text = to.signature.text();
        Matcher rule = RULE.matcher(text);
        if (rule.lookingAt() && rule.end() < text.length()) {
            to.draft.given("gid").add(Value.of(Long.parseLong(rule.group(1))));
            to.signatureId.setText(rule.group(2));
            to.draft.given("rev").add(Value.of(Long.parseLong(rule.group(3))));
            to.signature.setText(text.substring(rule.end()));
        }
    }
}
