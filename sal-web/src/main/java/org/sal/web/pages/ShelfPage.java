package org.sal.web.pages;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.router.RouterLink;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.sal.api.Resource;
import org.sal.api.Words;
import org.sal.engine.Amounts;
import org.sal.engine.detection.Listed;
import org.sal.engine.detection.Matched;
import org.sal.engine.detection.Shelf;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.state.Role;

/** What the pages of rules and feeds share: the files, an editor, and tests on the stored events. */
abstract class ShelfPage extends Page {
    private static final long serialVersionUID = 1;
    private static final int MOST_FILES = 200;

    final transient Shelf shelf;
    final transient Actions actions;
    private final transient DataFolder store;
    private final String title;

    ShelfPage(String title, Shelf shelf, DataFolder store, Actions actions) {
        super(title);
        this.title = title;
        this.shelf = shelf;
        this.store = store;
        this.actions = actions;
    }

    abstract String introduction();

    /** What the editor starts with. */
    abstract Resource example();

    abstract boolean enablesUploads();

    /** What stands below the files. */
    abstract Component details(Visit visit, Problem problem);

    /** The query for the alerts of a rule or an indicator. */
    abstract String queryFor(Matched matched);

    @Override
    final void build(Visit visit) {
        ShelfTrial trial = new ShelfTrial(shelf, store);
        onLeaving(trial::close);
        if (visit.parameter("edit").isEmpty() && visit.parameter("new").isEmpty()) {
            overview(visit, trial);
            return;
        }
        boolean isNew = visit.parameter("edit").isEmpty();
        Resource file = isNew ? example() : shelf.file(visit.parameter("edit"));
        heading(isNew ? "New file" : file.name(), link("Back to " + shelf.kind(), "button"));
        add(new ShelfEditor(this, file, isNew, trial), trial);
    }

    RouterLink link(String label, String style, String... parameters) {
        RouterLink link = new RouterLink(label, getClass());
        link.setQueryParameters(Visit.with(parameters));
        link.setClassName(style);
        return link;
    }

    private void overview(Visit visit, ShelfTrial trial) {
        Problem problem = new Problem();
        if (Actions.allow(Role.ANALYST)) {
            heading(title, link("Write one", "button", "new", "file"));
            add(Parts.note(introduction()), FileDrop.ofResources("Add files", Role.ANALYST, problem, this::upload));
        } else {
            heading(title);
            add(Parts.note(introduction()));
        }
        add(
                problem,
                following(shelf::contents, contents -> files(contents, problem, trial)),
                trial,
                details(visit, problem));
    }

    private void upload(List<Resource> files) {
        // A browser's names have spaces and brackets, as in "rules (1).yml".
        List<Resource> named = files.stream()
                .map(file -> new Resource(file.name().replaceAll("^[.-]|[^A-Za-z0-9_.-]+", "_"), file.content()))
                .toList();
        actions.get(
                Role.ANALYST,
                "add " + shelf.kind(),
                Words.list(named.stream().map(Resource::name).toList(), MOST_FILES),
                () -> shelf.put(named, enablesUploads()));
        refresh();
    }

    void enable(List<String> names, boolean enabled) {
        actions.run(
                Role.ANALYST,
                (enabled ? "enable " : "disable ") + shelf.kind(),
                Words.list(names, MOST_FILES),
                () -> shelf.enableFiles(names, enabled));
    }

    private Component files(Shelf.Contents contents, Problem problem, ShelfTrial trial) {
        Map<String, List<Listed>> ofFile = contents.entries().stream().collect(Collectors.groupingBy(Listed::upload));
        Div part = Parts.box(
                "stack",
                Parts.table(
                        "There are no files.",
                        List.of("File", "State", "What it holds", ""),
                        contents.files().stream()
                                .sorted(Comparator.comparing(Shelf.Kept::enabled))
                                .limit(MOST_FILES)
                                .toList(),
                        file -> List.of(
                                ShelfEditor.canShow(shelf, file)
                                        ? link(file.name(), "text", "edit", file.name())
                                        : file.name(),
                                Parts.span(
                                        file.enabled() ? "" : "warning time",
                                        file.enabled() ? "enabled" : "not enabled"),
                                file.enabled()
                                        ? summary(ofFile.getOrDefault(file.name(), List.of()))
                                        : Amounts.size(file.bytes()),
                                Actions.allow(Role.ANALYST) ? tools(file, problem, trial) : "")));
        if (contents.files().size() > MOST_FILES) {
            part.add(Parts.note("These are " + MOST_FILES + " of "
                    + Words.count(contents.files().size(), "file") + "."));
        }
        List<String> off = contents.files().stream()
                .filter(file -> !file.enabled())
                .map(Shelf.Kept::name)
                .toList();
        if (off.size() > 1 && Actions.allow(Role.ANALYST)) {
            part.add(Parts.box(
                    "tools", action("Enable all " + Words.number(off.size()), problem, () -> enable(off, true))));
        }
        return part;
    }

    private static String summary(List<Listed> entries) {
        if (entries.size() == 1) {
            Listed only = entries.get(0);
            return only.problem() != null
                    ? "Not used: " + only.problem()
                    : (only.title().equals(only.file()) ? only.kind() : only.title()) + ": " + only.about();
        }
        long refused = entries.stream().filter(entry -> entry.problem() != null).count();
        return Words.number(entries.size() - refused) + " in use"
                + (refused == 0 ? "" : ", " + Words.number(refused) + " not");
    }

    private Component tools(Shelf.Kept file, Problem problem, ShelfTrial trial) {
        return Parts.box(
                "tools",
                Parts.quiet(action("Test", problem, () -> trial.run(shelf.file(file.name())))),
                Parts.quiet(action(
                        file.enabled() ? "Disable" : "Enable",
                        problem,
                        () -> enable(List.of(file.name()), !file.enabled()))),
                Parts.confirmed("Remove", "Remove " + file.name() + "? The alerts that it raised go with it.", () -> {
                    actions.run(Role.ANALYST, "remove " + shelf.kind(), file.name(), () -> shelf.remove(file.name()));
                    refresh();
                }));
    }

    /** The number of its events, which leads to them. */
    Component eventsOf(Matched matched) {
        return new Pivot(queryFor(matched), "", "").link(Words.number(matched.events()));
    }
}
