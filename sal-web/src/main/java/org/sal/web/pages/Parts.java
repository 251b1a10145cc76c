package org.sal.web.pages;

import com.vaadin.flow.component.Component;
import com.vaadin.flow.component.Text;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.button.ButtonVariant;
import com.vaadin.flow.component.dialog.Dialog;
import com.vaadin.flow.component.html.Anchor;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.H2;
import com.vaadin.flow.component.html.NativeTable;
import com.vaadin.flow.component.html.NativeTableBody;
import com.vaadin.flow.component.html.NativeTableCell;
import com.vaadin.flow.component.html.NativeTableHeaderCell;
import com.vaadin.flow.component.html.NativeTableRow;
import com.vaadin.flow.component.html.Paragraph;
import com.vaadin.flow.component.html.Section;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.component.select.Select;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.router.QueryParameters;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.api.Words;

/** Small pieces of pages. All text goes in as text, never as markup. */
final class Parts {
    private static final int LONGEST_SHOWN = 2000;

    private Parts() {}

    static Div box(String style, Component... children) {
        Div box = new Div(children);
        box.setClassName(style);
        return box;
    }

    static Span span(String style, String text) {
        Span span = new Span(text);
        span.setClassName(style);
        return span;
    }

    /** Text that someone else wrote. It cannot turn what stands around it, or grow without bounds. */
    static Span text(String text) {
        return span("text", visible(Words.shorten(text, LONGEST_SHOWN)));
    }

    /** Spells out the characters that hide text or reverse it. */
    static String visible(String text) {
        return text.lines().map(Words::harmless).collect(Collectors.joining("\n"));
    }

    static Paragraph note(String text) {
        Paragraph note = new Paragraph(visible(text));
        note.setClassName("muted");
        return note;
    }

    static Div empty(String sentence, Component... offers) {
        return box("empty", new Paragraph(sentence), box("tools", offers));
    }

    static Section section(String title, Component... children) {
        Section section = new Section(new H2(title));
        section.add(children);
        return section;
    }

    static Span number(long number) {
        return span("number", Words.number(number));
    }

    static Span time(@Nullable Instant time) {
        return span("time", time == null ? "" : Times.readable(Times.micros(time)) + " UTC");
    }

    static String span(long first, long last) {
        return first == Times.NONE ? "" : Times.span(first, last);
    }

    static Span severity(String level) {
        Span badge = span("severity", level);
        badge.getElement().setAttribute("data-level", level);
        return badge;
    }

    /** Our messages start in lower case, to follow a command's name. One that starts with a name stays as it is. */
    static String sentence(String message) {
        return visible(
                message.matches("(?s)[a-z]+[ ,].*")
                        ? Character.toUpperCase(message.charAt(0)) + message.substring(1)
                        : message);
    }

    static Button primary(Button button) {
        button.addThemeVariants(ButtonVariant.LUMO_PRIMARY);
        return button;
    }

    static Button quiet(Button button) {
        button.addThemeVariants(ButtonVariant.LUMO_TERTIARY_INLINE);
        return button;
    }

    /** It keeps the error that it is given until it is told otherwise. */
    static TextField field(String label, String value) {
        TextField field = new TextField(label, value, "");
        field.setManualValidation(true);
        field.getElement().setAttribute("spellcheck", "false");
        return field;
    }

    static <T> Select<T> choice(String label, List<T> items, T chosen) {
        Select<T> select = new Select<>();
        select.setLabel(label);
        select.setItems(items);
        select.setValue(chosen);
        return select;
    }

    static Anchor download(String label, String route, QueryParameters parameters) {
        Anchor link = new Anchor(
                "/api/v1/" + route + (parameters.getParameters().isEmpty() ? "" : "?" + parameters.getQueryString()),
                label);
        link.getElement().setAttribute("download", true);
        link.setRouterIgnore(true);
        link.setClassName("button");
        return link;
    }

    /** A header that starts with {@code #} is that of numbers. A cell is a component, or else text. */
    static <T> Component table(String whenEmpty, List<String> headers, List<T> items, Function<T, List<Object>> cells) {
        if (items.isEmpty()) {
            return note(whenEmpty);
        }
        NativeTable table = new NativeTable();
        NativeTableRow head = table.getHead().addRow();
        for (String header : headers) {
            NativeTableHeaderCell cell = head.addHeaderCell();
            cell.add(header.isEmpty() ? span("unseen", "Actions") : new Text(header.replace("#", "")));
            cell.setClassName("number", header.startsWith("#"));
        }
        NativeTableBody body = table.getBody();
        for (T item : items) {
            NativeTableRow row = body.addRow();
            List<Object> contents = cells.apply(item);
            for (int i = 0; i < contents.size(); i++) {
                NativeTableCell cell = row.addDataCell();
                cell.add(
                        contents.get(i) instanceof Component given
                                ? given
                                : contents.get(i) instanceof Long count
                                        ? number(count)
                                        : text(contents.get(i).toString()));
                cell.setClassName("number", headers.get(i).startsWith("#"));
            }
        }
        return table;
    }

    /** Asks before what cannot be undone. */
    static Button confirmed(String label, String question, Runnable work) {
        return quiet(new Button(label, click -> {
            Dialog dialog = new Dialog(label);
            Problem problem = new Problem();
            dialog.add(new Paragraph(visible(question)), problem);
            dialog.getFooter()
                    .add(
                            new Button("Keep", keep -> dialog.close()),
                            primary(new Button(label, sure -> dialog.setOpened(!problem.attempt(work)))));
            dialog.open();
        }));
    }
}
