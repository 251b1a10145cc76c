package org.sal.formats.product;

import java.util.List;
import org.sal.api.Fields;
import org.sal.api.Value;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;

/** One way by which a product's field may reach one of ours. A value that does not fit ours stays where it is. */
final class Step {
    private static final byte[] NOTHING = Bytes.of("-");

    private enum Kind {
        TIME,
        TYPE,
        SEVERITY,
        ADDRESS,
        PORT,
        ID,
        CODE,
        LIST,
        TEXT
    }

    final Cell from;
    final Cell ours;
    private final Mapper to;
    private final Kind kind;
    private final boolean keeps;

    /** With {@code keeps}, the value stays under its own name too. */
    Step(Mapper to, String field, Cell from, boolean keeps) {
        this.to = to;
        this.from = from;
        this.keeps = keeps;
        ours = to.draft.standard(field);
        kind = switch (field) {
            case Fields.CREATION_TIME -> Kind.TIME;
            case Fields.EVENT_TYPE -> Kind.TYPE;
            case Fields.SEVERITY -> Kind.SEVERITY;
            case Fields.SOURCE_ADDRESS, Fields.TARGET_ADDRESS -> Kind.ADDRESS;
            case Fields.SOURCE_PORT, Fields.TARGET_PORT -> Kind.PORT;
            case Fields.TARGET_USERID, Fields.TARGET_PROCESSID -> Kind.ID;
            case Fields.SIGNATURE_ID -> Kind.CODE;
            case Fields.REFERENCE, Fields.TECHNIQUE -> Kind.LIST;
            default -> Kind.TEXT;
        };
    }

    /** Whether it has set our field. */
    boolean run() {
        if (!from.isPresent() || ours.isPresent() || from.textEquals(NOTHING)) {
            return false;
        }
        // Mapper's steps empty the cell that they read, so they get a stand-in.
        Cell value = to.standIn;
        boolean whole = true;
        if (from.kind() == Cell.Kind.LIST && kind != Kind.LIST) {
            List<Value> items = from.value().items();
            value.set(items.get(0));
            whole = items.size() == 1;
        } else {
            value.clear();
            value.addValueOf(from);
        }
        take(value);
        if (!keeps && whole && !value.isPresent()) {
            from.clear();
        }
        value.clear();
        return ours.isPresent();
    }

    private void take(Cell value) {
        switch (kind) {
            case TIME -> to.time(value);
            case TYPE -> to.type(value);
            case SEVERITY -> Severities.take(to, value);
            case ADDRESS -> Addresses.take(to, ours, ours == to.sourceAddress ? to.sourcePort : to.targetPort, value);
            case PORT -> to.port(ours, value);
            case ID -> to.id(ours, value);
            case LIST -> to.list(ours, value);
            case CODE -> to.code(ours, value);
            case TEXT -> to.text(ours, value);
        }
    }
}
