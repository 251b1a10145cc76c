package org.sal.formats;

import java.util.List;
import java.util.function.BiFunction;
import org.sal.api.SalException;
import org.sal.api.Words;
import org.sal.formats.bytes.Framer;
import org.sal.formats.csv.CsvFramer;
import org.sal.formats.csv.CsvLayout;
import org.sal.formats.csv.CsvRows;
import org.sal.formats.event.Limits;
import org.sal.formats.idmef.IdmefRecords;
import org.sal.formats.json.EnvelopeFramer;
import org.sal.formats.json.JsonFramer;
import org.sal.formats.json.JsonRecords;
import org.sal.formats.lines.FullAlerts;
import org.sal.formats.lines.LogLines;
import org.sal.formats.lines.SnortJsonFramer;
import org.sal.formats.product.Mapper;
import org.sal.formats.protobuf.ProtobufFramer;
import org.sal.formats.protobuf.ProtobufRecords;
import org.sal.formats.windows.EvtxAsXml;
import org.sal.formats.windows.WindowsXml;
import org.sal.formats.xml.XmlFramer;
import org.sal.formats.zeek.ZeekRows;

/**
 * How one input is cut into records, and how they are parsed.
 *
 * @param headerLines how many lines at the top are not records
 */
record Syntax(Framer framer, BiFunction<Mapper, ReadOptions, RecordParser> parser, int headerLines) {
    static final Syntax LINES = new Syntax(Framer.LINES, LogLines::new, 0);
    static final Syntax JSON_DOCUMENT = new Syntax(new JsonFramer(), JsonRecords::new, 0);
    static final Syntax SNORT_FULL = new Syntax(FullAlerts.FRAMER, (mapper, options) -> new FullAlerts(mapper), 0);
    static final Syntax IDMEF = new Syntax(XmlFramer.IDMEF, (mapper, options) -> new IdmefRecords(mapper), 0);
    static final Syntax PROTOBUF =
            new Syntax(new ProtobufFramer(), (mapper, options) -> new ProtobufRecords(mapper), 0);

    // These are made on demand, so that other runs do not load their classes.
    static Syntax windowsXml() {
        return new Syntax(XmlFramer.WINDOWS, (mapper, options) -> new WindowsXml(mapper), 0);
    }

    static Syntax evtx() {
        return new Syntax(Framer.LINES, (mapper, options) -> EvtxAsXml.parser(mapper), 0);
    }

    static Syntax jsonEnvelope() {
        return new Syntax(new EnvelopeFramer(), JsonRecords::new, 0);
    }

    static Syntax snortJson() {
        return new Syntax(new SnortJsonFramer(), LogLines::new, 0);
    }

    static Syntax zeek(List<String> header) {
        String text = String.join("\n", header) + "\n";
        return new Syntax(ZeekRows.FRAMER, (mapper, options) -> new ZeekRows(mapper, text), header.size());
    }

    static Syntax csv(CsvLayout layout) {
        if (layout.columns().size() > Limits.FIELDS_PER_RECORD
                || layout.columns().stream().anyMatch(name -> name.length() > Limits.FIELD_NAME_LENGTH)) {
            throw new SalException("its header passes the limit of " + Words.number(Limits.FIELDS_PER_RECORD)
                    + " columns with names of " + Words.number(Limits.FIELD_NAME_LENGTH) + " characters.");
        }
        return new Syntax(
                new CsvFramer(layout.separator()),
                (mapper, options) -> new CsvRows(mapper, layout, options),
                layout.linesAbove() + 1);
    }
}
