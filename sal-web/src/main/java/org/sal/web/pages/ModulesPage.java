package org.sal.web.pages;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.checkbox.Checkbox;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.router.RouterLink;
import java.util.List;
import java.util.stream.Stream;
import org.sal.api.Resource;
import org.sal.engine.jobs.ContinuousModules;
import org.sal.engine.jobs.JobRequest;
import org.sal.engine.modules.LoadedJar;
import org.sal.engine.modules.ModuleInfo;
import org.sal.engine.modules.ModuleLibrary;
import org.sal.storage.state.Role;

@Route(value = "modules", layout = Frame.class)
public final class ModulesPage extends Page {
    private static final long serialVersionUID = 1;

    private final transient ModuleLibrary library;
    private final transient ContinuousModules continuous;
    private final transient Actions actions;

    ModulesPage(ModuleLibrary library, ContinuousModules continuous, Actions actions) {
        super("Modules");
        this.library = library;
        this.continuous = continuous;
        this.actions = actions;
    }

    @Override
    void build(Visit visit) {
        heading("Modules");
        Problem problem = new Problem();
        if (Actions.allow(Role.ADMINISTRATOR)) {
            add(
                    Parts.note("An uploaded module's code runs with the server's rights. 'sal module new' starts one."),
                    FileDrop.ofResources(
                            "Upload a JAR", Role.ADMINISTRATOR, problem, jars -> jars.forEach(this::upload)));
        }
        add(
                problem,
                following(
                        () -> List.of(library.list(), continuous.chosen()),
                        state -> Parts.table(
                                "",
                                List.of("Module", "Version", "What it finds", "Runs continuously", ""),
                                library.list(),
                                module -> List.of(
                                        Parts.span("time", module.id()),
                                        module.builtIn() ? "built in" : module.version(),
                                        module.problem() != null
                                                ? Parts.span("warning text", Parts.sentence(module.problem()))
                                                : String.valueOf(module.description()),
                                        switchOf(module, problem),
                                        toolsOf(module)))));
    }

    private void upload(Resource jar) {
        actions.get(
                Role.ADMINISTRATOR,
                "upload a module",
                "SHA-256 " + LoadedJar.hashOf(jar.content()),
                () -> library.upload(jar.content()));
        refresh();
    }

    private Object switchOf(ModuleInfo module, Problem problem) {
        if (module.id().equals("incidents")) {
            return "always";
        }
        Checkbox box = new Checkbox(
                continuous.chosen().stream().anyMatch(request -> module.id().equals(request.module())));
        box.setAriaLabel("Run " + module.id() + " continuously");
        box.setEnabled(Actions.allow(Role.ADMINISTRATOR));
        box.addValueChangeListener(changed -> {
            List<JobRequest> others = continuous.chosen().stream()
                    .filter(request -> !module.id().equals(request.module()))
                    .toList();
            if (changed.isFromClient()
                    && !problem.attempt(() -> actions.run(
                            Role.ADMINISTRATOR,
                            changed.getValue() ? "run continuously" : "stop running continuously",
                            module.id(),
                            () -> continuous.choose(
                                    changed.getValue()
                                            ? Stream.concat(others.stream(), Stream.of(JobRequest.of(module.id())))
                                                    .toList()
                                            : others)))) {
                box.setValue(changed.getOldValue());
            }
        });
        return box;
    }

    private Component toolsOf(ModuleInfo module) {
        Div tools = Parts.box("tools");
        if (Actions.allow(Role.ANALYST)) {
            RouterLink run = new RouterLink("Run", JobsPage.class);
            run.setQueryParameters(Visit.with("module", module.id()));
            tools.add(run);
        }
        if (!module.builtIn() && Actions.allow(Role.ADMINISTRATOR)) {
            tools.add(Parts.confirmed("Remove", "Remove " + module.id() + ", with any other module of its JAR?", () -> {
                actions.get(Role.ADMINISTRATOR, "remove a module", module.id(), () -> library.remove(module.id()));
                refresh();
            }));
        }
        return tools;
    }
}
