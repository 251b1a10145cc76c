package org.sal.formats.product;

import java.util.List;
import org.sal.api.Value;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;

/** The JSON anomalies of AIT's logdata-anomaly-miner. */
public final class Aminer implements Product {
    private static final byte[] NAME = Bytes.of("aminer");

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
            // An anomaly over several log lines is complete at the last of them.
            List<Value> times = logTimes.value().items();
            to.time.setNumber(
                    Cell.Kind.TIME, to.times.read(times.get(times.size() - 1).text()));
        }
        to.time(record.given("LogData.DetectionTimestamp"));
        to.text(to.signature, detectorName);
        to.copyText(to.signature, record.given("AnalysisComponent.Message"));
        to.text(to.category, detectorType);
        Cell host = record.given("AMiner.ID");
        if (host.text().matches("[0-9.]+|.*:.*")) {
            to.address(to.targetAddress, host);
        } else {
            to.text(to.targetName, host);
        }
    }
}
