package org.sal.modules.incidents;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.sal.api.Description;
import org.sal.api.Graph;
import org.sal.api.Severity;
import org.sal.api.Words;
import org.sal.api.environment.Host;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Phrases;
import org.sal.modules.intel.IndicatorMark;

/** Tells one incident: a title, its main steps in order, why they belong together, and how it was scored. */
final class Story implements Description {
    private static final int MOST_STEPS = 7;
    private static final int MOST_NAMES = 3;

    private final Incident incident;
    private final Weighing weighing;
    private final Hosts hosts;
    private final History history;
    private final List<Clue> clues;
    private final List<Step> steps;
    private final List<Step> byPoints;

    private final List<Lead> leads;

    Story(Incident incident, List<Lead> leads, Weighing weighing, Hosts hosts) {
        this.incident = incident;
        this.weighing = weighing;
        this.hosts = hosts;
        this.leads = leads;
        history = weighing.history();
        clues = weighing.clues(incident.clues());
        steps = Step.of(clues);
        byPoints = new ArrayList<>(steps);
        if (steps.size() > 1) {
            Map<String, Long> shares = new Shares(weighing, incident.clues()).bySignature();
            byPoints.sort(Comparator.comparingLong(
                            (Step step) -> shares.getOrDefault(step.best().signature(), 0L))
                    .thenComparingLong(Step::count)
                    .reversed());
        }
    }

    @Override
    public List<String> reasons() {
        List<String> reasons = new ArrayList<>();
        tellSteps(reasons);
        tellLinks(reasons);
        leads.forEach(lead -> tellLead(lead, reasons));
        tellContext(reasons);
        tellLessons(reasons);
        tellScore(reasons);
        return reasons;
    }

    @Override
    public Optional<Graph> graph() {
        return Optional.of(
                HostGraph.of(incident.context().length == 0 ? clues : weighing.clues(incident.alerts()), hosts, leads));
    }

    @Override
    public String title() {
        return Title.of(clues, byPoints, hosts) + (incident.has(Link.Kind.RUN) ? ", round the clock" : "");
    }

    private void tellSteps(List<String> reasons) {
        List<Step> told = byPoints.subList(0, Math.min(MOST_STEPS, steps.size()));
        long previous = clues.get(0).alert().first();
        for (Step step : steps) {
            if (told.contains(step)) {
                Severity severity = step.best().alert().severity();
                long hours = step.best().sighting().signature.hours.count();
                String rarity = history.hours() == 1
                        ? ""
                        : hours == 1
                                ? ", in no other hour"
                                : ", in " + Words.number(hours) + " of " + Words.count(history.hours(), "hour");
                reasons.add(Phrases.clock(step.first(), previous) + " " + parties(step) + ": "
                        + step.name() + " (" + Words.count(step.count(), "alert")
                        + (severity == null ? "" : ", " + severity.text()) + rarity + ")"
                        + (step.best().flood() ? "; far more than it usually raises there" : "")
                        + environmentOf(step.best()));
                previous = step.first();
            }
        }
        if (steps.size() > told.size()) {
            List<Step> rest = byPoints.subList(told.size(), steps.size());
            reasons.add(
                    "Also " + Words.count(rest.stream().mapToLong(Step::count).sum(), "alert") + " of "
                            + Words.count(rest.size(), "lesser signature") + ".");
        }
    }

    private static String environmentOf(Clue clue) {
        String exposure = switch (clue.exposure()) {
            case VULNERABLE -> "; the target has this vulnerability";
            case NOT_VULNERABLE -> "; the target does not have this vulnerability";
            case UNKNOWN -> "";
        };
        List<String> indicators = IndicatorMark.on(clue.alert());
        return exposure
                + (indicators.isEmpty() ? "" : "; it touches the known indicator " + Words.list(indicators, MOST_NAMES))
                + (clue.worth() == Host.Worth.MEDIUM
                        ? ""
                        : "; the host's value is " + clue.worth().name().toLowerCase(Locale.ROOT));
    }

    private static void tellLead(Lead lead, List<String> reasons) {
        switch (lead.kind) {
            case CHAIN, PATH ->
                reasons.add("It follows a way into the network: "
                        + Words.shorten(String.join(" -> ", lead.hosts()), 200) + ".");
            case SCENARIO -> reasons.add("It is part of a known sequence of attack, on " + lead.finding.title() + ".");
            case STATISTIC -> reasons.add("It stands out statistically: " + lead.finding.title() + ".");
            case EXPOSED_HOST -> {}
        }
        if (!lead.inferred().isEmpty()) {
            reasons.add("Inferred, though no alert shows it: " + Words.list(lead.inferred(), MOST_NAMES) + ".");
        }
        if (!lead.next().isEmpty()) {
            reasons.add("Likely next: " + Words.list(lead.next(), MOST_NAMES) + ".");
        }
    }

    private String parties(Step step) {
        Set<String> sources = new LinkedHashSet<>();
        Set<String> targets = new LinkedHashSet<>();
        for (Clue clue : step.clues) {
            Alert alert = clue.alert();
            if (alert.source() != null) {
                sources.add(hosts.name(alert.source()));
            }
            targets.add(hosts.name(HostGraph.targetOf(clue)));
        }
        return (sources.isEmpty() ? "on " : Words.list(sources, 2) + " -> ") + Words.list(targets, 2);
    }

    private void tellContext(List<String> reasons) {
        if (incident.context().length > 0) {
            List<Clue> context = weighing.clues(incident.context());
            List<String> named = Step.of(context).stream()
                    .sorted(Comparator.comparingLong(Step::points).reversed())
                    .map(step -> step.name() + " on " + hosts.name(step.best().host()))
                    .toList();
            reasons.add("Included without points, as from the same source or the same minutes: "
                    + Words.count(
                            context.stream()
                                    .mapToLong(clue -> clue.alert().count())
                                    .sum(),
                            "alert") + ", of "
                    + Words.list(named, 2) + ".");
        }
    }

    private void tellLessons(List<String> reasons) {
        Set<String> closed = new TreeSet<>();
        for (Clue clue : clues) {
            if (clue.lesson() != null) {
                closed.add(Phrases.shown(clue.lesson().incident()));
            }
        }
        if (!closed.isEmpty()) {
            reasons.add("Lowered: alerts like those of " + Words.list(closed, MOST_NAMES)
                    + ", closed as harmless, count a tenth. Changing that verdict undoes this.");
        }
    }

    private String changeOfRun() {
        Sighting run = byPoints.get(0).best().sighting();
        Changes changes = new Changes(history);
        return "it " + (changes.begins(run) ? "began after hours without it, and " : "")
                + "came in nearly every hour for "
                + Words.count(run.hours.latest() - run.hours.earliest() + 1, "hour") + ", as from a program"
                + (changes.ends(run) ? ", and then stopped" : "");
    }

    private void tellLinks(List<String> reasons) {
        Map<Link.Kind, Set<String>> subjects = new EnumMap<>(Link.Kind.class);
        incident.links()
                .forEach(link -> subjects.computeIfAbsent(link.kind(), kind -> new TreeSet<>())
                        .add(hosts.name(link.subject())));
        List<String> grounds = new ArrayList<>();
        subjects.forEach((kind, names) -> grounds.add(
                switch (kind) {
                    case RUN -> changeOfRun();
                    case SAME_USER -> "unusual alerts name the user " + Words.list(names, MOST_NAMES);
                    case CHAIN -> "each exploit opens the way to the next";
                    case SCENARIO -> "earlier alerts prepare for later ones";
                    case STEPPING_STONE ->
                        Words.list(names, MOST_NAMES)
                                + (names.size() == 1
                                        ? " was a target and then a source"
                                        : " were targets and then sources");
                    case SAME_SOURCE -> "several bursts came from " + Words.list(names, MOST_NAMES);
                    case SAME_HOST -> "unusual alerts came back to " + Words.list(names, MOST_NAMES);
                    case SAME_SIGNATURE -> "the same rare alerts hit several hosts at once";
                    case COINCIDENCE -> "unusual alerts hit different hosts within minutes, which seldom happens here";
                }));
        if (!grounds.isEmpty()) {
            reasons.add("One incident, because " + String.join("; ", grounds) + ".");
        }
    }

    private void tellScore(List<String> reasons) {
        reasons.add(Score.parts(incident, leads, weighing).stream()
                .map(part -> Score.inWords(part.points()) + " for " + part.merit())
                .collect(Collectors.joining("; ", "Scored on ", ".")));
    }
}
