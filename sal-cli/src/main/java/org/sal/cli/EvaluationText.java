package org.sal.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.sal.api.Words;
import org.sal.engine.evaluate.Evaluation;

/** Evaluations for a person: the figures, what was missed, what was wrongly shown, and what has changed. */
record EvaluationText(Page page) {
    void write(List<Evaluation> evaluations, List<Evaluation> earlier) throws IOException {
        page.table(
                List.of("Steps", "Chain", "Quiet", "Module"),
                3,
                Stream.concat(
                                evaluations.stream().map(now -> row(now, "")),
                                earlier.stream().map(then -> row(then, ", earlier")))
                        .toList());
        for (Evaluation evaluation : evaluations) {
            page.blankLine();
            page.heading(
                    "",
                    evaluation.module() + ": "
                            + evaluation.attackSteps().stream()
                                    .filter(Evaluation.Step::found)
                                    .count()
                            + " of " + Words.count(evaluation.attackSteps().size(), "attack step") + " in its best "
                            + Words.count(evaluation.findings().size(), "finding"));
            writeMistakes(evaluation);
            for (Evaluation then : earlier) {
                if (earlier.size() == 1 || then.module().equals(evaluation.module())) {
                    writeOnlyIn("  Gained: ", evaluation, then);
                    writeOnlyIn("  Lost: ", then, evaluation);
                }
            }
        }
        page.flush();
    }

    private static List<String> row(Evaluation evaluation, String when) {
        return List.of(
                String.format(Locale.ROOT, "%.2f", evaluation.steps()),
                String.format(Locale.ROOT, "%.2f", evaluation.chain()),
                String.format(Locale.ROOT, "%.3f", evaluation.quiet()),
                evaluation.module() + when);
    }

    private void writeMistakes(Evaluation evaluation) throws IOException {
        for (Evaluation.Step step : evaluation.attackSteps()) {
            if (!step.found()) {
                page.paragraph(
                        "  Missed: ",
                        step.label() + " (" + Math.round(100 * step.share()) + "% of "
                                + Words.count(step.units(), "unit")
                                + (step.ranks().isEmpty()
                                        ? ""
                                        : "; some in finding "
                                                + Words.list(
                                                        step.ranks().stream()
                                                                .map(Object::toString)
                                                                .toList(),
                                                        5))
                                + "), mostly " + step.mostly());
            }
        }
        for (Evaluation.Shown shown : evaluation.findings()) {
            if (!shown.pure() && shown.benignUnits() > 0) {
                page.paragraph(
                        "  Wrongly shown: ",
                        shown.rank() + ". " + shown.title() + " (score " + shown.score() + "; "
                                + Words.count((long) Math.ceil(shown.benignUnits()), "benign unit")
                                + (shown.attackUnits() > 0
                                        ? ", " + (long) Math.ceil(shown.attackUnits()) + " of attack"
                                        : "")
                                + ")");
            }
        }
    }

    private void writeOnlyIn(String lead, Evaluation one, Evaluation other) throws IOException {
        List<String> steps = new ArrayList<>(found(one));
        steps.removeAll(found(other));
        if (!steps.isEmpty()) {
            page.paragraph(lead, Words.list(steps, steps.size()));
        }
    }

    private static List<String> found(Evaluation evaluation) {
        return evaluation.attackSteps().stream()
                .filter(Evaluation.Step::found)
                .map(Evaluation.Step::label)
                .toList();
    }
}
