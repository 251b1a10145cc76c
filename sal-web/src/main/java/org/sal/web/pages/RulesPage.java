package org.sal.web.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.UI;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.router.Route;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.sal.api.Resource;
import org.sal.api.Words;
import org.sal.engine.detection.Detection;
import org.sal.engine.detection.Listed;
import org.sal.engine.detection.Matched;
import org.sal.engine.detection.Shelf;
import org.sal.engine.detection.ShelfKind;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.query.Query;
import org.sal.storage.state.Role;

@Route(value = "rules", layout = Frame.class)
public final class RulesPage extends ShelfPage {
    private static final long serialVersionUID = 1;
    private static final int MOST_LISTED = 100;
    private static final String EXAMPLE = """
            title: Local groups are listed
            level: low
            tags: [attack.t1069.001]
            logsource:
              product: windows
              category: process_creation
            detection:
              selection:
                Image|endswith: '\\net.exe'
                CommandLine|contains: localgroup
              condition: selection
            """;

    private record Shown(Shelf.Contents contents, List<Matched> matches) {}

    RulesPage(Detection detection, DataFolder store, Actions actions) {
        super("Rules", detection.shelf(ShelfKind.RULES), store, actions);
    }

    @Override
    String introduction() {
        return "Sigma rules, correlations, filters and mappings, as YAML or in a zip or tar archive. Test a new file, then enable it: what it matches becomes alerts, in past events too.";
    }

    @Override
    Resource example() {
        return new Resource("my-rule.yml", EXAMPLE.getBytes(UTF_8));
    }

    @Override
    boolean enablesUploads() {
        return false;
    }

    @Override
    String queryFor(Matched matched) {
        return Query.narrowed("", "sigma.ids", matched.id(), false);
    }

    @Override
    Component details(Visit visit, Problem problem) {
        String words = visit.parameter("find");
        TextField find = Parts.field("Find", words);
        find.setPlaceholder("A title, id, file, level or log source, or 'not used'");
        find.addClassName("wide");
        find.addValueChangeListener(
                changed -> UI.getCurrent().navigate(RulesPage.class, Visit.with("find", changed.getValue())));
        return Parts.box(
                "stack",
                Parts.box("form", find),
                following(() -> new Shown(shelf.contents(), shelf.matched()), shown -> rules(shown, words, problem)));
    }

    private Component rules(Shown shown, String words, Problem problem) {
        Map<String, Matched> matches = shown.matches.stream().collect(Collectors.toMap(Matched::id, match -> match));
        Map<String, Integer> ranks = new HashMap<>();
        shown.matches.forEach(match -> ranks.put(match.id(), ranks.size()));
        Set<String> disabled = shown.contents.disabled();
        List<Listed> found = shown.contents.entries().stream()
                .filter(rule -> String.join(" ", rule.title(), rule.id(), rule.file(), stateOf(rule, disabled))
                        .toLowerCase(Locale.ROOT)
                        .contains(words.strip().toLowerCase(Locale.ROOT)))
                .sorted(Comparator.<Listed>comparingInt(rule -> ranks.getOrDefault(rule.id(), ranks.size()))
                        .thenComparing(rule -> !disabled.contains(rule.id())))
                .toList();
        return Parts.section(
                found.size() > MOST_LISTED
                        ? "The first " + MOST_LISTED + " of " + Words.count(found.size(), "rule")
                        : Words.count(found.size(), "rule"),
                Parts.table(
                        words.isBlank() ? "No file is enabled." : "No rule has these words.",
                        List.of("Rule", "Level and log source", "#Events", ""),
                        found.stream().limit(MOST_LISTED).toList(),
                        rule -> List.of(
                                rule.title(),
                                rule.problem() == null
                                        ? stateOf(rule, disabled)
                                        : Parts.span("warning text", Parts.visible(stateOf(rule, disabled))),
                                Optional.ofNullable(rule.problem() == null ? matches.get(rule.id()) : null)
                                        .<Object>map(this::eventsOf)
                                        .orElse(""),
                                rule.problem() != null || rule.kind().equals("mapping") || !Actions.allow(Role.ANALYST)
                                        ? ""
                                        : toggle(rule, disabled.contains(rule.id()), problem))));
    }

    private static String stateOf(Listed rule, Set<String> disabled) {
        return rule.problem() != null
                ? "Not used: " + rule.complaint()
                : (disabled.contains(rule.id()) ? "Switched off: " : "") + rule.about();
    }

    private Component toggle(Listed rule, boolean enable, Problem problem) {
        return Parts.box(
                "tools",
                Parts.quiet(action(
                        enable ? "Switch on" : "Switch off",
                        problem,
                        () -> actions.run(
                                Role.ANALYST,
                                (enable ? "enable" : "disable") + " rule " + rule.id(),
                                rule.title(),
                                () -> shelf.enableRules(List.of(rule.id()), enable)))));
    }
}
