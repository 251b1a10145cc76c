package org.sal.web.pages;

import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.H1;
import com.vaadin.flow.router.BeforeEnterEvent;
import com.vaadin.flow.router.ErrorParameter;
import com.vaadin.flow.router.HasErrorParameter;
import com.vaadin.flow.router.NotFoundException;
import com.vaadin.flow.router.ParentLayout;
import com.vaadin.flow.router.RouterLink;
import org.springframework.http.HttpStatus;

@ParentLayout(Frame.class)
public final class MissingPage extends Div implements HasErrorParameter<NotFoundException> {
    private static final long serialVersionUID = 1;

    @Override
    public int setErrorParameter(BeforeEnterEvent event, ErrorParameter<NotFoundException> error) {
        setClassName("page");
        removeAll();
        add(new H1("There is no such page"), new RouterLink("Go to the overview", OverviewPage.class));
        return HttpStatus.NOT_FOUND.value();
    }
}
