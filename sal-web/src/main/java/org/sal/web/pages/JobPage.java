package org.sal.web.pages;

import com.fasterxml.jackson.databind.JsonNode;
import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.Paragraph;
import com.vaadin.flow.component.progressbar.ProgressBar;
import com.vaadin.flow.component.select.Select;
import com.vaadin.flow.router.Route;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.sal.api.Times;
import org.sal.api.Words;
import org.sal.engine.jobs.JobQueue;
import org.sal.engine.jobs.JobStatus;
import org.sal.storage.state.Role;

@Route(value = "jobs/:id", layout = Frame.class)
public final class JobPage extends Page {
    private static final long serialVersionUID = 1;

    private final transient JobQueue jobs;
    private final transient IncidentRows json;
    private final transient Actions actions;

    JobPage(JobQueue jobs, IncidentRows json, Actions actions) {
        super("Job");
        this.jobs = jobs;
        this.json = json;
        this.actions = actions;
    }

    @Override
    void build(Visit visit) {
        JobStatus job = jobs.get(visit.id());
        heading(String.valueOf(job.request().module()));
        add(Parts.box(
                "facts",
                Parts.text(JobsPage.settingsOf(job.request())),
                Parts.time(job.submitted()),
                Parts.text(job.by())));
        ProgressBar progress = new ProgressBar();
        progress.getElement().setAttribute("aria-label", "Progress");
        repeatedly(() -> {
            JobStatus.JobProgress reached = jobs.get(job.id()).progress();
            progress.setIndeterminate(reached == null || reached.total() == 0);
            progress.setValue(
                    reached == null || reached.total() == 0
                            ? 0
                            : Math.min(1, (double) reached.done() / reached.total()));
        });
        add(following(() -> jobs.get(job.id()).state(), state -> switch (state) {
            case QUEUED, RUNNING ->
                Parts.box("stack", new Paragraph("The job is " + state + "."), progress, cancellation(job));
            case CANCELLED -> Parts.empty("The job was cancelled.");
            case FAILED ->
                new Problem()
                        .show(Parts.sentence(String.valueOf(jobs.get(job.id()).error())));
            case DONE -> resultOf(jobs.get(job.id()));
        }));
    }

    private Component cancellation(JobStatus job) {
        Problem problem = new Problem();
        return Actions.allow(Role.ANALYST)
                ? new Div(
                        action(
                                "Cancel",
                                problem,
                                () -> actions.get(Role.ANALYST, "cancel a job", job.id(), () -> jobs.cancel(job.id()))),
                        problem)
                : new Div();
    }

    private Component resultOf(JobStatus job) {
        String result = jobs.resultOf(job).orElse(null);
        if (result == null) {
            return Parts.empty("The result is no longer kept.");
        }
        Div all = Parts.box("stack", new Picture("sal-result", result));
        List<JobStatus> others = jobs.list().stream()
                .filter(other -> other.state() == JobStatus.State.DONE
                        && !other.id().equals(job.id())
                        && Objects.equals(
                                other.request().module(), job.request().module()))
                .toList();
        if (!others.isEmpty()) {
            Div difference = Parts.box("stack");
            Select<JobStatus> with = new Select<>();
            with.setLabel("Compare with");
            with.setWidth("40rem");
            with.setItems(others);
            with.setItemLabelGenerator(other -> Times.readable(Times.micros(other.submitted())) + " UTC, "
                    + Words.harmless(JobsPage.settingsOf(other.request())));
            with.addValueChangeListener(chosen -> {
                difference.removeAll();
                jobs.resultOf(chosen.getValue())
                        .ifPresent(other -> difference.add(comparison(json.parse(result), json.parse(other))));
            });
            all.add(with, difference);
        }
        return all;
    }

    private static Component comparison(JsonNode ours, JsonNode theirs) {
        if (ours.path("digest").equals(theirs.path("digest"))) {
            return new Paragraph("Both runs found exactly the same.");
        }
        return Parts.box("halves", onlyIn("this run", ours, theirs), onlyIn("the other", theirs, ours));
    }

    /** A finding's id is the same whenever what it says is. */
    private static Component onlyIn(String name, JsonNode run, JsonNode other) {
        Set<String> shared = other.path("findings")
                .valueStream()
                .map(finding -> finding.path("id").asText())
                .collect(Collectors.toSet());
        return Parts.section(
                "Listed only by " + name + ", which has "
                        + Words.count(run.path("total").asLong(), "finding"),
                Parts.table(
                        "None.",
                        List.of("#Rank", "Finding", "#Events"),
                        run.path("findings")
                                .valueStream()
                                .filter(finding ->
                                        !shared.contains(finding.path("id").asText()))
                                .toList(),
                        finding -> List.of(
                                finding.path("rank").asLong(),
                                finding.path("title").asText(),
                                finding.path("count").asLong())));
    }
}
