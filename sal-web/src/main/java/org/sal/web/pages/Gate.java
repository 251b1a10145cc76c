package org.sal.web.pages;

import com.vaadin.flow.component.UI;
import com.vaadin.flow.component.notification.Notification;
import com.vaadin.flow.server.ServiceInitEvent;
import com.vaadin.flow.server.VaadinServiceInitListener;
import org.sal.api.SalException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Keeps each page to its role, and turns what a page did not foresee into a sentence. */
@Service
final class Gate implements VaadinServiceInitListener {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(Gate.class);
    private static final int POLL_MILLIS = 1500;

    @Override
    public void serviceInit(ServiceInitEvent service) {
        service.getSource()
                .addSessionInitListener(session -> session.getSession().setErrorHandler(error -> {
                    if (UI.getCurrent() != null) {
                        Notification.show(sentenceFor(error.getThrowable()));
                    }
                }));
        service.getSource().addUIInitListener(opened -> {
            opened.getUI().setPollInterval(POLL_MILLIS);
            opened.getUI().getPage().addJsModule("/sal/pictures.js");
            opened.getUI().getPage().addJsModule("/sal/pages.js");
        });
    }

    static String sentenceFor(Throwable failure) {
        if (failure instanceof SalException) {
            return Parts.sentence(String.valueOf(failure.getMessage()));
        }
        LOG.error("a page met a fault in SAL; please report this.", failure);
        return "SAL itself has a fault; the server's log has the details.";
    }
}
