package org.sal.web.pages;

import com.vaadin.flow.component.UI;
import com.vaadin.flow.component.select.Select;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.router.RouteParameters;
import com.vaadin.flow.router.RouterLink;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sal.engine.jobs.JobQueue;
import org.sal.engine.jobs.JobRequest;
import org.sal.engine.jobs.JobStatus;
import org.sal.engine.modules.ModuleInfo;
import org.sal.engine.modules.ModuleLibrary;
import org.sal.storage.state.Role;
import org.sal.web.security.Caller;

@Route(value = "jobs", layout = Frame.class)
public final class JobsPage extends Page {
    private static final long serialVersionUID = 1;

    private final transient JobQueue jobs;
    private final transient ModuleLibrary library;
    private final transient Actions actions;

    JobsPage(JobQueue jobs, ModuleLibrary library, Actions actions) {
        super("Jobs");
        this.jobs = jobs;
        this.library = library;
        this.actions = actions;
    }

    @Override
    void build(Visit visit) {
        heading("Jobs");
        if (Actions.allow(Role.ANALYST)) {
            List<ModuleInfo> modules = library.list();
            ModuleInfo module = modules.stream()
                    .filter(other -> other.id().equals(visit.parameter("module")))
                    .findFirst()
                    .orElse(modules.get(0));
            Select<String> choice =
                    Parts.choice("Module", modules.stream().map(ModuleInfo::id).toList(), module.id());
            choice.addValueChangeListener(
                    chosen -> UI.getCurrent().navigate(JobsPage.class, Visit.with("module", chosen.getValue())));
            add(Parts.box("panel", choice, new JobForm(module, request -> {
                JobStatus job = actions.get(
                        Role.ANALYST,
                        "run a job",
                        module.id(),
                        () -> jobs.submit(request, Caller.current().name()));
                UI.getCurrent().navigate(JobPage.class, new RouteParameters("id", job.id()));
            })));
        }
        add(Parts.section(
                "Runs",
                following(
                        jobs::list,
                        all -> Parts.table(
                                "No job has run yet.",
                                List.of("Module", "Settings", "State", "#Events", "Submitted", "By"),
                                all,
                                job -> List.of(
                                        new RouterLink(
                                                String.valueOf(job.request().module()),
                                                JobPage.class,
                                                new RouteParameters("id", job.id())),
                                        settingsOf(job.request()),
                                        job.state().toString(),
                                        job.events() == null ? "" : job.events(),
                                        Parts.time(job.submitted()),
                                        job.by())))));
    }

    static String settingsOf(JobRequest request) {
        String settings = Stream.of(
                        Stream.ofNullable(request.settings())
                                .flatMap(given -> given.entrySet().stream())
                                .map(Object::toString),
                        Stream.ofNullable(request.query()).map(query -> "on " + query),
                        Stream.ofNullable(request.since()).map(since -> "since " + since),
                        Stream.ofNullable(request.until()).map(until -> "until " + until))
                .flatMap(part -> part)
                .collect(Collectors.joining(", "));
        return settings.isEmpty() ? "defaults" : settings;
    }
}
