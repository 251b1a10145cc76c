package org.sal.web.pages;

import com.vaadin.flow.component.HasElement;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.Main;
import com.vaadin.flow.component.html.NativeButton;
import com.vaadin.flow.component.html.Nav;
import com.vaadin.flow.router.RouterLayout;
import com.vaadin.flow.router.RouterLink;
import org.sal.storage.state.Role;
import org.sal.web.security.Caller;

/** The navigation around every page. */
public final class Frame extends Div implements RouterLayout {
    private static final long serialVersionUID = 1;

    private final Main content = new Main();

    public Frame() {
        setClassName("frame");
        Nav links = new Nav(Parts.span("brand", "SAL"));
        RouterLink overview = new RouterLink("Overview", OverviewPage.class);
        overview.setHighlightCondition(
                (link, visit) -> visit.getLocation().getPath().isEmpty());
        links.add(
                overview,
                new RouterLink("Incidents", QueuePage.class),
                new RouterLink("Search", SearchPage.class),
                new RouterLink("Network", MapPage.class),
                new RouterLink("Jobs", JobsPage.class),
                new RouterLink("Suppressions", SuppressionsPage.class),
                new RouterLink("Rules", RulesPage.class),
                new RouterLink("Feeds", FeedsPage.class),
                Parts.span("group", "Data"),
                new RouterLink("Sources", SourcesPage.class));
        if (Actions.allow(Role.ANALYST)) {
            links.add(new RouterLink("Import", ImportPage.class));
        }
        links.add(new RouterLink("Environment", EnvironmentPage.class), new RouterLink("Modules", ModulesPage.class));
        if (Actions.allow(Role.ADMINISTRATOR)) {
            links.add(
                    Parts.span("group", "Administration"),
                    new RouterLink("Access", AccessPage.class),
                    new RouterLink("Audit trail", AuditPage.class));
        }
        links.add(Parts.box(
                "account",
                Parts.span("text", Caller.current().name()),
                Parts.span("muted", Caller.current().role().toString()),
                scripted("Light or dark", "theme"),
                scripted("Log out", "log-out")));
        add(links, content);
    }

    /** pages.js answers it, with no call to the server. */
    private static NativeButton scripted(String label, String action) {
        NativeButton button = new NativeButton(label);
        button.setClassName("link");
        button.getElement().setAttribute("data-action", action);
        return button;
    }

    @Override
    public void showRouterLayoutContent(HasElement page) {
        content.getElement().appendChild(page.getElement());
    }
}
