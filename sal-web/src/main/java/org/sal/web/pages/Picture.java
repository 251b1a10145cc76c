package org.sal.web.pages;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.HasStyle;
import com.vaadin.flow.dom.DomListenerRegistration;
import com.vaadin.flow.dom.Element;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One of the elements of pictures.js, which the offline report uses too. */
final class Picture extends Component implements HasStyle {
    private static final long serialVersionUID = 1;

    /** What is selected, as the events that it stands for. All is empty if nothing is. */
    record Selection(String label, String query, String since, String until) {}

    Picture(String tag, String json) {
        super(new Element(tag));
        setClassName("picture");
        getElement().setProperty("data", json);
    }

    Picture onSelection(Consumer<Selection> listener) {
        DomListenerRegistration registration = getElement().addEventListener("sal-select", event -> {
            UnaryOperator<String> part = name -> event.getEventData().getString(detail(name));
            listener.accept(
                    new Selection(part.apply("label"), part.apply("query"), part.apply("since"), part.apply("until")));
        });
        Stream.of("label", "query", "since", "until").map(Picture::detail).forEach(registration::addEventData);
        return this;
    }

    private static String detail(String name) {
        return "event.detail." + name + " || ''";
    }
}
