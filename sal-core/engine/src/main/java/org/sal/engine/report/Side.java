package org.sal.engine.report;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Fields;

/** One part of who did what to whom. An alert gives it in one field, or else in a second. */
enum Side {
    SOURCE(Fields.SOURCE_ADDRESS, Fields.SOURCE_NAME),
    TARGET(Fields.TARGET_ADDRESS, Fields.TARGET_NAME),
    SIGNATURE(Fields.CLASSIFICATION_TEXT, Fields.SIGNATURE_ID);

    /** A side's text, and the field that has it. */
    record Term(String field, String text) {}

    final String field;
    private final String fallback;

    Side(String field, String fallback) {
        this.field = field;
        this.fallback = fallback;
    }

    @Nullable
    Term of(Aggregate aggregate) {
        String text = Tally.textOf(aggregate, field);
        String other = text != null ? null : Tally.textOf(aggregate, fallback);
        return text != null ? new Term(field, text) : other != null ? new Term(fallback, other) : null;
    }

    String is(Term term) {
        String is = Conditions.is(term.field, term.text);
        return term.field.equals(field) ? is : Conditions.all(is, Conditions.absent(field));
    }

    String present() {
        return Conditions.any(List.of(field + ":*", fallback + ":*"));
    }

    String absent() {
        return "NOT " + present();
    }
}
