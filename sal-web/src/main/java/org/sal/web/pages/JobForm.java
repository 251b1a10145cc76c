package org.sal.web.pages;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.component.select.Select;
import com.vaadin.flow.component.textfield.TextField;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sal.api.Resource;
import org.sal.api.Words;
import org.sal.engine.jobs.Backend;
import org.sal.engine.jobs.JobRequest;
import org.sal.engine.jobs.SentFile;
import org.sal.engine.modules.ModuleInfo;
import org.sal.storage.state.Role;

/** A form made from a module's declared parameters. */
final class JobForm extends Div {
    private static final long serialVersionUID = 1;

    private final Problem problem = new Problem();
    private final transient Map<String, Supplier<Optional<String>>> changedSettings = new LinkedHashMap<>();
    private final transient Map<String, @Nullable List<@Nullable SentFile>> files = new HashMap<>();

    JobForm(ModuleInfo module, Consumer<JobRequest> submit) {
        Div parameters = Parts.box("parameters");
        module.parameters().forEach(parameter -> parameters.add(fieldFor(module, parameter)));
        TextField query = Parts.field("Events", "");
        query.setPlaceholder("All, or a query");
        query.addClassName("wide");
        TextField since = Parts.field("Since (UTC)", "");
        TextField until = Parts.field("Until (UTC)", "");
        Select<Backend> backend = Parts.choice("Back end", List.of(Backend.values()), Backend.AUTO);
        problem.beside(query, "in the query").beside(since, "'since'").beside(until, "'until'");
        add(
                Parts.note(Objects.requireNonNullElse(module.description(), "")),
                parameters,
                Parts.box(
                        "form",
                        query,
                        since,
                        until,
                        backend,
                        Parts.primary(new Button(
                                "Run",
                                click -> problem.attempt(() -> {
                                    Map<String, @Nullable String> settings = new LinkedHashMap<>();
                                    changedSettings.forEach(
                                            (name, value) -> value.get().ifPresent(text -> settings.put(name, text)));
                                    submit.accept(new JobRequest(
                                            module.id(),
                                            settings,
                                            files,
                                            Visit.orNull(query.getValue()),
                                            Visit.orNull(since.getValue()),
                                            Visit.orNull(until.getValue()),
                                            "100",
                                            backend.getValue()));
                                })))),
                problem);
    }

    private Component fieldFor(ModuleInfo module, ModuleInfo.ParameterInfo parameter) {
        if (parameter.kind().equals("files")) {
            Span chosen = Parts.span("muted text", parameter.description());
            return new Div(
                    FileDrop.ofResources("Choose " + parameter.name(), Role.ANALYST, problem, resources -> {
                        files.put(
                                parameter.name(),
                                resources.stream()
                                        .<@Nullable SentFile>map(file -> new SentFile(
                                                file.name(),
                                                null,
                                                Base64.getEncoder().encodeToString(file.content())))
                                        .toList());
                        chosen.setText(Parts.visible(Words.list(
                                resources.stream().map(Resource::name).toList(), 3)));
                    }),
                    chosen);
        }
        if (parameter.kind().equals("choice")) {
            Select<String> choice = Parts.choice(parameter.name(), parameter.choices(), parameter.defaultText());
            choice.setHelperText(parameter.description());
            follow(parameter, choice::getValue);
            return choice;
        }
        TextField field = Parts.field(parameter.name(), parameter.defaultText());
        field.setHelperText(parameter.description());
        problem.beside(field, module.id() + "." + parameter.name() + " ");
        follow(parameter, field::getValue);
        return field;
    }

    private void follow(ModuleInfo.ParameterInfo parameter, Supplier<String> value) {
        changedSettings.put(
                parameter.name(), () -> Optional.of(value.get()).filter(text -> !text.equals(parameter.defaultText())));
    }
}
