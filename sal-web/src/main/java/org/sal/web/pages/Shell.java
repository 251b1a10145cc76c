package org.sal.web.pages;

import com.vaadin.flow.component.page.AppShellConfigurator;
import com.vaadin.flow.component.page.Inline;
import com.vaadin.flow.server.AppShellSettings;

/** The document around every page. */
public final class Shell implements AppShellConfigurator {
    private static final long serialVersionUID = 1;

    @Override
    public void configurePage(AppShellSettings page) {
        page.addFavIcon("icon", "sal/icon.svg", "any");
        page.addLink("stylesheet", "sal/look.css");
        page.addLink("stylesheet", "sal/pages.css");
        // In the document itself, so that a dark page does not first flash white.
        page.addInlineFromFile("META-INF/resources/sal/theme.js", Inline.Wrapping.JAVASCRIPT);
    }
}
