package org.sal.formats.product;

import java.util.List;
import java.util.regex.Pattern;
import org.sal.api.Value;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;

/** The JSON anomalies of AIT's logdata-anomaly-miner. */
public final class Aminer implements Product {
    private static final byte[] NAME = Bytes.of("aminer");

    private static final Pattern ADDRESS = Pattern.compile("[0-9.]+|.*:.*");

    private final Mapper to;
    private final Draft record;
    private final Cell detectorType;
    private final Cell detectorName;

    public Aminer(Mapper to) {
        this.to = to;
        record = to.draft;
        detectorType = record.given("AnalysisComponent.AnalysisComponentType");
        detectorName = record.given("AnalysisComponent.AnalysisComponentName");
    }

    @Override
    public String label() {
        return "AMiner";
    }

    @Override
    public boolean recognises() {
        return detectorType.isPresent() || detectorName.isPresent();
    }

    @Override
    public void map() {
        to.product.setText(NAME);
        to.setAlert(true);
        Cell logTimes = record.given("LogData.Timestamps");
        if (logTimes.isPresent()) {
            to.time.setNumber(Cell.Kind.TIME, to.times.read(lastOf(logTimes)));
        }
        to.time(record.given("LogData.DetectionTimestamp"));
        to.text(to.signature, detectorName);
        to.copyText(to.signature, record.given("AnalysisComponent.Message"));
        to.text(to.category, detectorType);
        Cell host = record.given("AMiner.ID");
        if (ADDRESS.matcher(host.text()).matches()) {
            to.address(to.targetAddress, host);
        } else {
            to.text(to.targetName, host);
        }
    }

    /** An anomaly over several log lines is complete at the last of them. */
    private static String lastOf(Cell times) {
        if (times.kind() == Cell.Kind.LIST) {
            int point = Bytes.skipDigits(times.bytes(), times.from() + 1, times.to());
            int end = times.bytes()[point] == '.' ? Bytes.skipDigits(times.bytes(), point + 1, times.to()) : point;
            if (end == times.to() - 1) {
                return Bytes.text(times.bytes(), times.from() + 1, end);
            }
        }
        List<Value> items = times.value().items();
        return items.get(items.size() - 1).text();
    }
}
