package org.sal.web.pages;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.H2;
import com.vaadin.flow.component.progressbar.ProgressBar;
import com.vaadin.flow.component.select.Select;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.router.RouterLink;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.engine.Amounts;
import org.sal.engine.Workers;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.Preview;
import org.sal.engine.intake.Intake;
import org.sal.engine.intake.Upload;
import org.sal.engine.intake.UploadReport;
import org.sal.formats.InputFormat;
import org.sal.formats.ReadOptions;
import org.sal.storage.state.Role;
import org.sal.web.Settings;
import org.sal.web.inputs.ReadParameters;
import org.sal.web.security.Caller;

/** Files wait on the server's disk while she looks at how they would be read. */
@Route(value = "import", layout = Frame.class)
public final class ImportPage extends Page {
    private static final long serialVersionUID = 1;
    private static final int EVENTS_PREVIEWED = 3;
    private static final int MOST_LISTED = 50;

    private final transient Intake intake;
    private final transient Settings settings;
    private final transient Actions actions;
    private final Div stage = Parts.box("stack");
    private final Select<InputFormat> format = Parts.choice("Format", List.of(InputFormat.values()), InputFormat.AUTO);
    private final TextField zone = Parts.field("Time zone", "");
    private final TextField year = Parts.field("Year", "");
    private final TextField dateOrder = Parts.field("Date order", "");
    private final TextField encoding = Parts.field("Encoding", "");
    private final TextField fields = Parts.field("Fields", "");
    private final Problem problem = new Problem().beside(zone, "'timezone'").beside(year, "'year'");
    private transient @Nullable Upload waiting;
    private transient Runnable poll = () -> {};

    ImportPage(Intake intake, Settings settings, Actions actions) {
        super("Import");
        this.intake = intake;
        this.settings = settings;
        this.actions = actions;
        zone.setPlaceholder("UTC");
        year.setPlaceholder("inferred");
        format.addValueChangeListener(changed -> problem.attempt(this::preview));
        dateOrder.setPlaceholder("dmy, mdy or ymd");
        encoding.setPlaceholder("windows-1252");
        fields.setPlaceholder("source_address=Client");
        Stream.of(zone, year, dateOrder, encoding, fields)
                .forEach(field -> field.addValueChangeListener(changed -> problem.attempt(this::preview)));
    }

    @Override
    void build(Visit visit) {
        Actions.require(Role.ANALYST);
        heading("Import");
        add(
                Parts.note(
                        "Logs of any format that SAL reads, compressed or not. What is stored already is not stored again."),
                new FileDrop("Choose files", Role.ANALYST, problem, this::receive, this::preview),
                Parts.box("form", format, zone, year, dateOrder, encoding, fields),
                problem,
                stage);
        repeatedly(() -> poll.run());
        onLeaving(() -> IOUtils.closeQuietly(take()));
    }

    private synchronized void receive(String name, InputStream content) throws IOException {
        if (waiting == null) {
            waiting = new Upload(
                    intake,
                    settings.serverFolder().resolve(".uploads"),
                    Amounts.size("http.import-size", settings.http().importSize()));
        }
        waiting.add(name, Instant.now(), content);
    }

    private synchronized @Nullable Upload take() {
        Upload taken = waiting;
        waiting = null;
        return taken;
    }

    private ReadOptions options() {
        return new ReadParameters(
                        format.getValue().toString(),
                        Visit.orNull(zone.getValue()),
                        Visit.orNull(year.getValue()),
                        Visit.orNull(dateOrder.getValue()),
                        Visit.orNull(encoding.getValue()),
                        Visit.orNull(fields.getValue()))
                .options(null, settings.inputs().conventions());
    }

    private synchronized void preview() {
        ReadOptions options = options();
        if (waiting != null) {
            stage.removeAll();
            stage.add(Parts.box(
                    "tools",
                    Parts.primary(
                            action("Import " + Words.count(waiting.inputs().size(), "file"), problem, this::start)),
                    action("Discard", problem, () -> {
                        IOUtils.closeQuietly(take());
                        stage.removeAll();
                    })));
            waiting.inputs().stream()
                    .limit(MOST_LISTED)
                    .forEach(input -> stage.add(panelOf(Preview.of(input, options, EVENTS_PREVIEWED))));
        }
    }

    private static Component panelOf(Preview preview) {
        Div panel = Parts.box(
                "panel", new H2(Parts.text(preview.name()), Parts.span("muted", String.join(", ", preview.formats()))));
        // The sentences name the command line's options, which are fields here.
        preview.warnings()
                .forEach(warning -> panel.add(Parts.box(
                        "warning",
                        Parts.text(Parts.sentence(warning.replaceFirst(
                                "; (--\\w+ sets (another|others)|say so with --date-order.*mdy)",
                                "; correct it above"))))));
        List<String> shown =
                List.of(Fields.CREATION_TIME, Fields.CLASSIFICATION_TEXT, Fields.SOURCE_ADDRESS, Fields.TARGET_ADDRESS);
        panel.add(Parts.table(
                "No event can be read from its beginning.",
                List.of("Time", "Signature", "Source", "Target"),
                preview.events(),
                event -> shown.stream()
                        .map(field -> event.fields().get(field) instanceof Value.Time time
                                ? Parts.time(Times.instant(time.micros()))
                                : (Object) Optional.ofNullable(event.fields().get(field))
                                        .map(Value::text)
                                        .orElse(""))
                        .toList()));
        return panel;
    }

    /** It runs on if she leaves the page. */
    private void start() {
        ReadOptions options = options();
        String sender = Caller.current().name();
        Upload upload = take();
        if (upload == null) {
            return;
        }
        AtomicReference<Double> share = new AtomicReference<>(0.0);
        CompletableFuture<UploadReport> report = actions.get(
                Role.ANALYST,
                "import",
                Words.list(upload.inputs().stream().map(Input::name).toList(), 3),
                () -> CompletableFuture.supplyAsync(
                        () -> {
                            try {
                                return upload.run(
                                        sender,
                                        options,
                                        false,
                                        Workers.onAllCores(),
                                        0,
                                        (task, done, total) ->
                                                share.set(Math.min(1, (double) done / Math.max(1, total))));
                            } finally {
                                IOUtils.closeQuietly(upload);
                            }
                        },
                        work -> new Thread(work, "sal-import").start()));
        ProgressBar progress = new ProgressBar();
        progress.getElement().setAttribute("aria-label", "Importing");
        stage.removeAll();
        stage.add(progress);
        poll = () -> {
            progress.setValue(Objects.requireNonNull(share.get()));
            if (report.isDone()) {
                poll = () -> {};
                stage.removeAll();
                stage.add(report.handle((done, failure) -> failure == null
                                ? accountOf(done, sender)
                                : new Problem()
                                        .show(Gate.sentenceFor(
                                                Objects.requireNonNullElse(failure.getCause(), failure))))
                        .join());
            }
        };
    }

    private static Component accountOf(UploadReport report, String sender) {
        Div links = Parts.box("tools", new RouterLink("Go to the incidents", QueuePage.class));
        if (report.rejected() > 0) {
            RouterLink rejected = new RouterLink("Open the rejected records", SourcesPage.class);
            rejected.setQueryParameters(Visit.with("rejected", Upload.KIND + ":" + sender));
            links.add(rejected);
        }
        return Parts.box(
                "panel",
                new H2(Words.number(report.read()) + " read = " + Words.number(report.stored()) + " stored + "
                        + Words.number(report.duplicate()) + " duplicate + " + Words.number(report.rejected())
                        + " rejected"),
                Parts.table(
                        "",
                        List.of("File", "Format", "#Stored", "#Duplicate", "#Rejected"),
                        report.files(),
                        file -> List.of(
                                file.file(),
                                file.problem() != null
                                        ? Parts.span("warning text", Parts.sentence(file.problem()))
                                        : String.join(", ", file.formats()),
                                file.stored(),
                                file.duplicate(),
                                file.rejected())),
                links);
    }
}
