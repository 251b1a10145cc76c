package org.sal.web.pages;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.H1;
import com.vaadin.flow.router.BeforeEnterEvent;
import com.vaadin.flow.router.BeforeEnterObserver;
import com.vaadin.flow.router.HasDynamicTitle;
import com.vaadin.flow.shared.Registration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A page. It is built anew from its address at each visit, so the address holds its state and Back works. */
abstract class Page extends Div implements BeforeEnterObserver, HasDynamicTitle {
    private static final long serialVersionUID = 1;

    private final String title;
    private final List<Runnable> refreshes = new ArrayList<>();
    private final List<Runnable> cleanUps = new ArrayList<>();

    Page(String title) {
        this.title = title;
        setClassName("page");
        addAttachListener(attached -> {
            Registration polling = attached.getUI()
                    .addPollListener(poll -> List.copyOf(refreshes).forEach(Runnable::run));
            addDetachListener(detached -> {
                polling.remove();
                detached.unregisterListener();
                clear();
            });
        });
    }

    abstract void build(Visit visit);

    @Override
    public final void beforeEnter(BeforeEnterEvent event) {
        clear();
        try {
            build(new Visit(event.getLocation().getQueryParameters(), event.getRouteParameters()));
        } catch (RuntimeException failed) {
            clear();
            add(new H1(title), new Problem().show(Gate.sentenceFor(failed)));
        }
    }

    private void clear() {
        removeAll();
        refreshes.clear();
        cleanUps.forEach(Runnable::run);
        cleanUps.clear();
    }

    @Override
    public String getPageTitle() {
        return title + " · SAL";
    }

    void heading(String text, Component... tools) {
        add(Parts.box("heading", new H1(text), Parts.box("tools", tools)));
    }

    /** Runs now, and every second or two. */
    void repeatedly(Runnable refresh) {
        refresh.run();
        refreshes.add(refresh);
    }

    /** A part that is drawn again whenever its state has changed. */
    <T> Div following(Supplier<T> state, Function<T, Component> drawing) {
        Div part = new Div();
        AtomicReference<@Nullable T> drawn = new AtomicReference<>();
        repeatedly(() -> {
            T now = state.get();
            if (!now.equals(drawn.getAndSet(now))) {
                part.removeAll();
                part.add(drawing.apply(now));
            }
        });
        return part;
    }

    /** Shows at once what an action has changed. */
    void refresh() {
        List.copyOf(refreshes).forEach(Runnable::run);
    }

    void onLeaving(Runnable cleanUp) {
        cleanUps.add(cleanUp);
    }

    /** A button whose failure is told in a place near it. */
    Button action(String label, Problem problem, Runnable work) {
        return new Button(
                label,
                click -> problem.attempt(() -> {
                    work.run();
                    refresh();
                }));
    }
}
