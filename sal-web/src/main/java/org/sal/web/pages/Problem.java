package org.sal.web.pages;

import com.vaadin.flow.component.HasValidation;
import com.vaadin.flow.component.html.Div;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.sal.api.SalException;

/** The place where an action's failure is told. What was typed stays as it is. */
final class Problem extends Div {
    private static final long serialVersionUID = 1;

    private final Map<Predicate<String>, HasValidation> fields = new LinkedHashMap<>();

    Problem() {
        setClassName("problem");
        getElement().setAttribute("role", "alert");
    }

    /** A failure whose message has these words is told beside that field instead. */
    Problem beside(HasValidation field, String words) {
        fields.put(message -> message.contains(words), field);
        return this;
    }

    Problem show(String sentence) {
        setText(sentence);
        return this;
    }

    boolean attempt(Runnable work) {
        setText("");
        fields.values().forEach(field -> field.setInvalid(false));
        try {
            work.run();
            return true;
        } catch (SalException failed) {
            String message = String.valueOf(failed.getMessage());
            fields.entrySet().stream()
                    .filter(field -> field.getKey().test(message))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .ifPresentOrElse(
                            field -> {
                                field.setErrorMessage(Parts.sentence(message));
                                field.setInvalid(true);
                            },
                            () -> setText(Parts.sentence(message)));
            return false;
        }
    }
}
