package org.sal.web.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.vaadin.flow.component.UI;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.textfield.TextArea;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.data.value.ValueChangeMode;
import com.vaadin.flow.router.QueryParameters;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sal.api.Resource;
import org.sal.api.SalException;
import org.sal.api.UsageException;
import org.sal.engine.Conflict;
import org.sal.engine.detection.Shelf;
import org.sal.storage.state.Role;

/** Edits a rule file or a feed. It is saved only if all of it can be used, and what was typed stays otherwise. */
final class ShelfEditor extends Div {
    private static final long serialVersionUID = 1;
    private static final int MOST_BYTES = 256 << 10;

    private final ShelfPage page;
    private final TextField name;
    private final TextArea text = new TextArea("Text");

    /** What the shelf had when editing began; null for a new file. */
    private final @Nullable Resource original;

    ShelfEditor(ShelfPage page, Resource file, boolean isNew, ShelfTrial trial) {
        this.page = page;
        original = isNew ? null : file;
        setClassName("panel");
        name = Parts.field("File name", file.name());
        name.setVisible(isNew);
        text.setValue(textOf(file)
                .orElseThrow(() -> new SalException(
                        file.name() + " is an archive, large or not UTF-8, so it cannot be edited here.")));
        text.addClassName("editor");
        text.getElement().setAttribute("spellcheck", "false");
        text.setValueChangeMode(ValueChangeMode.ON_CHANGE);
        text.setReadOnly(!Actions.allow(Role.ANALYST));
        Problem problem = new Problem().beside(name, "cannot name a file");
        add(name, text, problem);
        if (Actions.allow(Role.ANALYST)) {
            add(Parts.box(
                    "tools",
                    page.action("Test on stored events", problem, () -> trial.run(usableDraft())),
                    page.action("Save", problem, () -> save(false)),
                    Parts.primary(page.action("Save and enable", problem, () -> save(true)))));
        }
    }

    static boolean canShow(Shelf shelf, Shelf.Kept file) {
        return file.bytes() <= MOST_BYTES && textOf(shelf.file(file.name())).isPresent();
    }

    private static Optional<String> textOf(Resource file) {
        try {
            return Optional.of(UTF_8.newDecoder()
                            .decode(ByteBuffer.wrap(file.content()))
                            .toString())
                    .filter(content -> content.length() <= MOST_BYTES && content.indexOf(0) < 0);
        } catch (CharacterCodingException binary) {
            return Optional.empty();
        }
    }

    private Resource usableDraft() {
        Actions.require(Role.ANALYST);
        Resource draft = new Resource(name.getValue().strip(), text.getValue().getBytes(UTF_8));
        page.shelf.check(List.of(draft)).stream()
                .filter(entry -> entry.problem() != null)
                .findFirst()
                .ifPresent(entry -> {
                    throw new UsageException(entry.complaint() + ".");
                });
        return draft;
    }

    private void save(boolean enable) {
        Resource draft = usableDraft();
        boolean taken = page.shelf.contents().files().stream()
                .anyMatch(file -> file.name().equals(draft.name()));
        if (taken && !page.shelf.file(draft.name()).equals(original)) {
            throw new Conflict(
                    original == null
                            ? "'" + draft.name() + "' cannot name a file, since there is one of that name."
                            : "someone has changed " + draft.name() + " meanwhile; copy your text, and open it again.");
        }
        page.actions.get(
                Role.ANALYST, "save " + page.shelf.kind(), draft.name(), () -> page.shelf.put(List.of(draft), false));
        if (enable) {
            page.enable(List.of(draft.name()), true);
        }
        UI.getCurrent().navigate(page.getClass(), QueryParameters.empty());
    }
}
