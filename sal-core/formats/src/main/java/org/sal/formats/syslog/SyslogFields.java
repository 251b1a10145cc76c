package org.sal.formats.syslog;

import org.sal.api.Fields;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.product.Mapper;
import org.sal.formats.time.WallClock;
import org.sal.formats.time.YearTracker;

/** Adds a syslog header to the event that its message gave. */
public final class SyslogFields {
    private final Mapper to;
    private final WallClock clock = new WallClock();
    private final StructuredData data;
    private final Cell priority;
    private final Cell timestamp;
    private final Cell host;
    private final Cell program;
    private final Cell pid;
    private final Cell messageId;
    private final Cell process;
    private final Cell processId;

    public SyslogFields(Mapper to) {
        this.to = to;
        Draft draft = to.draft;
        data = new StructuredData(draft);
        priority = draft.given("syslog.priority");
        timestamp = draft.given("syslog.timestamp");
        host = draft.given("syslog.host");
        program = draft.given("syslog.program");
        pid = draft.given("syslog.pid");
        messageId = draft.given("syslog.msgid");
        process = draft.standard(Fields.TARGET_PROCESS);
        processId = draft.standard(Fields.TARGET_PROCESSID);
    }

    /** A program's own message is {@code aboutSender}. A sensor's host is not what its alert is about. */
    public void add(SyslogHeader header, boolean aboutSender) {
        byte[] b = header.b;
        if (header.priority >= 0) {
            priority.add(Value.of(header.priority));
        }
        if (to.time.isPresent()) {
            add(timestamp, b, header.time);
        } else if (header.time.to > header.time.from) {
            to.time.setNumber(Cell.Kind.TIME, time(b, header.time.from, header.time.to));
        }
        add(host, b, header.host);
        add(program, b, header.program);
        add(pid, b, header.pid);
        add(messageId, b, header.messageId);
        data.read(b, header.data.from, header.data.to);
        if (aboutSender) {
            to.text(to.targetName, host);
            to.text(process, program);
            to.id(processId, pid);
        }
    }

    private static void add(Cell cell, byte[] b, SyslogHeader.Part part) {
        cell.addNumberOrText(b, part.from, part.to);
    }

    private long time(byte[] b, int from, int end) {
        int month = end - from > 3 ? YearTracker.month(b, from) : 0;
        int time = end - "14:07:58".length();
        long day = month > 0 && time > from + 4 ? Bytes.digits(b, Bytes.skipSpace(b, from + 4, time), time - 1) : -1;
        if (day <= 0 || day > 31 || b[time + 2] != ':') {
            to.standIn.setText(b, from, end);
            long micros = to.times.read(to.standIn);
            to.standIn.clear();
            return micros;
        }
        int year = to.times.guessYear(month, day);
        long wall = clock.micros(
                year,
                month,
                day,
                WallClock.twoDigits(b, time),
                WallClock.twoDigits(b, time + 3),
                WallClock.twoDigits(b, time + 6));
        if (wall == Times.NONE) {
            throw new BadRecord("the time '" + Words.shorten(Bytes.text(b, from, end), 40) + "' does not exist"
                    + (month == 2 && day == 29 ? " in " + year + "; give the right year with --year" : ""));
        }
        return to.times.inZone(wall);
    }
}
