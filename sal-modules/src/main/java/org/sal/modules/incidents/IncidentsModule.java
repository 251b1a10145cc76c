package org.sal.modules.incidents;

import java.util.ArrayList;
import java.util.List;
import org.sal.api.Aggregate;
import org.sal.api.AnalysisModule;
import org.sal.api.Context;
import org.sal.api.Finding;
import org.sal.api.Parameter;
import org.sal.api.Result;
import org.sal.api.Words;
import org.sal.api.environment.Environment;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Alerts;
import org.sal.modules.network.StepGraph;

/**
 * Joins alerts into disjoint, ranked stories, drawing on the other modules and on the environment if there is one.
 *
 * <p>It sets aside each host's routine signatures, cuts the rest into episodes per host, links the notable episodes, and
 * scores each incident by how many different signatures it has and how rare and severe they are. After sorting the
 * aggregates by time, every step is linear in them.
 *
 * <p>An attack that is slow and steady enough to look routine is set aside with the noise, and one that raises a single
 * everyday signature ranks low.
 */
public final class IncidentsModule implements AnalysisModule {
    private enum Show {
        INCIDENTS,
        NOISE
    }

    private static final Parameter<Long> GAP =
            Parameter.duration("gap", "5m", "A pause this long ends an episode on a host.");
    private static final Parameter<Long> WINDOW = Parameter.duration(
            "window",
            "3h",
            "Notable episodes that share a host or a source are linked if they are less than this apart.");
    private static final Parameter<Show> SHOW =
            Parameter.choice("show", Show.INCIDENTS, "Whether to list the incidents, or what was set aside as noise.");

    @Override
    public String id() {
        return "incidents";
    }

    @Override
    public String description() {
        return "Sets routine alerts aside and joins the rest into ranked stories. No event is in two.";
    }

    @Override
    public Reads reads() {
        return Reads.AGGREGATES;
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(GAP, WINDOW, SHOW);
    }

    @Override
    public List<String> dependencies() {
        return Leads.MODULES;
    }

    @Override
    public Result run(Context context) {
        Alerts alerts = Alerts.inTimeOrder(context);
        Environment environment = context.pool().environment();
        Hosts hosts = new Hosts(alerts, environment);
        History history = new History(alerts, hosts);
        Weighing weighing = new Weighing(alerts, history, environment);
        Noise noise = new Noise(weighing, history.hours(), hosts);
        if (context.get(SHOW) == Show.NOISE) {
            return Result.of(noise.findings());
        }
        Leads leads = new Leads(context.pool());
        List<Incident> incidents =
                new Linker(weighing, hosts, history, context.get(GAP), context.get(WINDOW)).link(leads);
        List<Finding> findings =
                context.compute().each(incidents, new Stories(weighing, hosts, history, leads)::toFinding);
        return Result.of(findings).withNotes(notes(context, alerts, noise, findings));
    }

    private static List<String> notes(Context context, Alerts alerts, Noise noise, List<Finding> findings) {
        List<String> notes = new ArrayList<>();
        long alertCount = alerts.events();
        if (alerts.isEmpty()) {
            notes.add(
                    "There are no alerts with a time to correlate. In CSV or JSON, name the fields creation_time, classification_text, source_address and target_address.");
        } else {
            long worthALook = findings.stream()
                    .filter(finding -> finding.score() >= Score.WORTH_A_LOOK)
                    .count();
            notes.add((worthALook == 0 ? "None" : Words.number(worthALook)) + (worthALook > 1 ? " are" : " is")
                    + " worth a look, which takes a score of " + (int) Score.WORTH_A_LOOK + " out of 100.");
            notes.add(noise.summary(alertCount));
        }
        Environment environment = context.pool().environment();
        if (StepGraph.lackedBy(environment).isEmpty()) {
            notes.addAll(StepGraph.of(context).notes(environment));
        }
        long logs = context.aggregates(Alert.grouping(context)).stream()
                        .mapToLong(Aggregate::count)
                        .sum()
                - alertCount;
        if (logs > 0) {
            notes.add("Not correlated, being logs and not alerts: " + Words.count(logs, "event") + ".");
        }
        return notes;
    }
}
