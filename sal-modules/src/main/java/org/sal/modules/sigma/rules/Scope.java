package org.sal.modules.sigma.rules;

import org.sal.modules.sigma.match.Condition;
import org.sal.modules.sigma.match.FieldMap;

/** The events that a log source stands for in one kind of log, and where a rule's fields lie in them. Compared by identity. */
public final class Scope {
    public final Condition events;
    public final FieldMap fields;

    Scope(Condition events, FieldMap fields) {
        this.events = events;
        this.fields = fields;
    }
}
