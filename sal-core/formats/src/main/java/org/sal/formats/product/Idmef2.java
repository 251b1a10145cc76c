package org.sal.formats.product;

import org.sal.api.Fields;
import org.sal.formats.event.Cell;

/** IDMEFv2's JSON alerts, after drafts 04 to 08. */
public final class Idmef2 implements Product {
    private static final int MOST_TARGETS = 1000;

    private final Mapper to;
    private final Cell version;
    private final Cell time;
    private final Mapping mapping;

    public Idmef2(Mapper to) {
        this.to = to;
        version = to.draft.given("Version");
        time = to.draft.given("CreateTime");
        mapping = new Mapping(to)
                .move(Fields.CREATION_TIME, "CreateTime")
                .move(Fields.MESSAGEID, "ID")
                .move(Fields.CLASSIFICATION_TEXT, "Description")
                .move(Fields.CATEGORY, "Category")
                .move(Fields.SEVERITY, "Priority", "Severity")
                .move(Fields.REFERENCE, "Ref")
                .copy(Fields.PROD_NAME, "Analyzer.Model", "Analyzer.Name")
                .move(Fields.PROTOCOL, "Source.0.Protocol")
                .move(Fields.SOURCE_ADDRESS, "Source.0.IP")
                .move(Fields.SOURCE_PORT, "Source.0.Port")
                .move(Fields.SOURCE_NAME, "Source.0.Hostname")
                .move(Fields.SOURCE_USER, "Source.0.User")
                .move(Fields.TARGET_ADDRESS, "Target.0.IP")
                .move(Fields.TARGET_PORT, "Target.0.Port")
                .move(Fields.TARGET_NAME, "Target.0.Hostname")
                .move(Fields.TARGET_USER, "Target.0.User")
                .move(Fields.TARGET_SERVICE, "Target.0.Service");
    }

    @Override
    public String label() {
        return "IDMEFv2";
    }

    @Override
    public boolean recognises() {
        return time.isPresent() && version.text().startsWith("2");
    }

    @Override
    public void map() {
        to.setAlert(true);
        mapping.apply();
        int further = 0;
        for (int i = 0, size = to.draft.size(); i < size && further < MOST_TARGETS; i++) {
            Cell cell = to.draft.cell(i);
            if (cell.isPresent()
                    && cell.name().startsWith("Target.")
                    && cell.name().matches("Target\\.[1-9]\\d*\\.IP")) {
                to.address(
                        to.targetAddress.isPresent()
                                ? to.draft.given(Fields.furtherTarget(++further))
                                : to.targetAddress,
                        cell);
            }
        }
    }
}
