package org.sal.web.pages;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.router.RouterLink;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sal.api.Resource;
import org.sal.api.Words;
import org.sal.api.environment.Host;
import org.sal.engine.ingest.EnvironmentFiles;
import org.sal.engine.jobs.EnvironmentHost;
import org.sal.storage.state.Role;

@Route(value = "environment", layout = Frame.class)
public final class EnvironmentPage extends Page {
    private static final long serialVersionUID = 1;
    private static final int MOST_HOSTS = 500;
    private static final int MOST_NAMED = 6;

    private final transient EnvironmentHost environment;
    private final transient Actions actions;

    EnvironmentPage(EnvironmentHost environment, Actions actions) {
        super("Environment");
        this.environment = environment;
        this.actions = actions;
    }

    @Override
    void build(Visit visit) {
        RouterLink map = new RouterLink("See the map", MapPage.class);
        map.setClassName("button");
        heading("Environment", map);
        add(
                Parts.note(
                        "Network descriptions, scans, attack graphs and rule files. With them, incidents name hosts, and show unseen and likely next steps."));
        if (Actions.allow(Role.ADMINISTRATOR)) {
            Problem problem = new Problem();
            add(
                    FileDrop.ofResources("Add files", Role.ADMINISTRATOR, problem, files -> change(files, List.of())),
                    problem);
        }
        add(following(environment::files, this::contentsOf));
    }

    private void change(List<Resource> put, List<String> remove) {
        actions.get(
                Role.ADMINISTRATOR,
                "change the environment",
                "put " + put.stream().map(Resource::name).toList() + ", remove " + remove,
                () -> environment.change(put, remove));
        refresh();
    }

    private Component contentsOf(EnvironmentFiles read) {
        List<Host> hosts = read.merged().hosts();
        return Parts.box(
                "stack",
                Parts.table(
                        "There are no files.",
                        List.of("File", "Kind", "What it says", ""),
                        read.files(),
                        file -> List.of(
                                file.file(),
                                Objects.requireNonNullElse(file.kind(), "skipped"),
                                Stream.concat(
                                                file.counts().entrySet().stream()
                                                        .map(count ->
                                                                count.getKey() + ": " + Words.number(count.getValue())),
                                                file.warnings().stream())
                                        .collect(Collectors.joining(", ")),
                                Actions.allow(Role.ADMINISTRATOR)
                                        ? Parts.confirmed(
                                                "Remove",
                                                "Remove " + file.file() + " from the environment?",
                                                () -> change(List.of(), List.of(file.file())))
                                        : "")),
                Parts.section(
                        hosts.size() > MOST_HOSTS
                                ? "The first " + MOST_HOSTS + " of " + Words.count(hosts.size(), "host")
                                : Words.count(hosts.size(), "host"),
                        Parts.table(
                                "A description or a scan names them.",
                                List.of("Name", "Addresses", "Networks", "Value", "Vulnerabilities"),
                                hosts.stream().limit(MOST_HOSTS).toList(),
                                host -> List.of(
                                        host.name(),
                                        Words.list(host.addresses(), MOST_NAMED),
                                        Words.list(host.networks(), MOST_NAMED),
                                        host.worth().name().toLowerCase(Locale.ROOT),
                                        Words.list(host.vulnerabilities(), MOST_NAMED)))));
    }
}
