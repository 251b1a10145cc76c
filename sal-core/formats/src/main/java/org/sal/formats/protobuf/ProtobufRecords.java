package org.sal.formats.protobuf;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.sal.api.Times;
import org.sal.cee.CeeEvent;
import org.sal.formats.RecordParser;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Draft;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.OurNames;

/** Reads one length-prefixed CEE message. */
public final class ProtobufRecords implements RecordParser {
    private final Draft draft;
    private final OurNames mapping;

    public ProtobufRecords(Mapper mapper) {
        draft = mapper.draft;
        mapping = new OurNames(mapper);
    }

    @Override
    public String parse(byte[] bytes, int from, int to) {
        CeeEvent message;
        try {
            message = CeeEvent.parseDelimitedFrom(new ByteArrayInputStream(bytes, from, to - from));
        } catch (IOException invalid) {
            throw new BadRecord("the record is not a whole CEE protobuf message; the file is cut off or damaged");
        }
        if (message.getSerializedSize() == 0) {
            throw new BadRecord("the message is empty");
        }
        if (message.getCreationTime() < -62_135_596_800L * Times.SECOND
                || message.getCreationTime() >= 253_402_300_800L * Times.SECOND) {
            throw new BadRecord("the creation_time lies outside the years 1 to 9999; it must be in microseconds");
        }
        CeeMessages.toFields(message).forEach((name, value) -> draft.given(name).set(value));
        mapping.map(true);
        return "CEE protobuf";
    }
}
