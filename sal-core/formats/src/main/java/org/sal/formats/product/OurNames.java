package org.sal.formats.product;

import java.util.ArrayList;
import java.util.List;
import org.sal.api.Fields;
import org.sal.api.Severity;
import org.sal.formats.event.Cell;

/** Any record that uses our field names. A value that does not fit its field is kept as {@code original.NAME}. */
public final class OurNames implements Product {
    private static final List<String> CEE_TIMES = List.of("timestamp", "@timestamp", "time", "Event.time");

    private final Mapper to;
    private final List<Runnable> steps = new ArrayList<>();
    private final List<Cell> names = new ArrayList<>();
    private final Cell time;
    private final Cell signature;
    private final List<Cell> otherTimes;

    public OurNames(Mapper to) {
        this.to = to;
        for (String name : Fields.STANDARD) {
            Cell given = to.draft.given(name);
            Cell ours = to.draft.standard(name);
            names.add(given);
            steps.add(
                    switch (name) {
                        case Fields.CREATION_TIME -> () -> to.time(given);
                        case Fields.EVENT_TYPE -> () -> to.type(given);
                        case Fields.SEVERITY -> () -> mapSeverity(given);
                        case Fields.SOURCE_ADDRESS, Fields.TARGET_ADDRESS -> () -> to.address(ours, given);
                        case Fields.SOURCE_PORT, Fields.TARGET_PORT -> () -> to.port(ours, given);
                        case Fields.TARGET_USERID, Fields.TARGET_PROCESSID -> () -> to.id(ours, given);
                        case Fields.SIGNATURE_ID -> () -> to.code(ours, given);
                        case Fields.REFERENCE, Fields.TECHNIQUE -> () -> to.list(ours, given);
                        default -> () -> to.text(ours, given);
                    });
        }
        time = to.draft.given(Fields.CREATION_TIME);
        signature = to.draft.given(Fields.CLASSIFICATION_TEXT);
        otherTimes = CEE_TIMES.stream().map(to.draft::given).toList();
    }

    @Override
    public String label() {
        return "CEE";
    }

    /** Only these two names are ours beyond doubt. */
    @Override
    public boolean recognises() {
        return time.isPresent() || signature.isPresent();
    }

    /** Maps the record, which is an alert by default if it has any of our names. */
    @Override
    public void map() {
        boolean usesOurNames = false;
        for (Cell name : names) {
            usesOurNames |= name.isPresent();
        }
        map(usesOurNames);
    }

    public void map(boolean alertByDefault) {
        to.setAlert(alertByDefault);
        for (int i = 0; i < steps.size(); i++) {
            if (names.get(i).isPresent()) {
                steps.get(i).run();
            }
        }
        for (int i = 0; i < otherTimes.size() && !to.time.isPresent(); i++) {
            to.timeIfReadable(otherTimes.get(i));
        }
    }

    static boolean isOurType(Cell given) {
        String type = given.text().strip();
        return type.equalsIgnoreCase(Fields.IDS) || type.equalsIgnoreCase(Fields.LOG);
    }

    private void mapSeverity(Cell given) {
        Severity severity = Severity.named(given.text().strip());
        if (severity != null) {
            to.setSeverity(severity);
            given.clear();
        }
    }
}
