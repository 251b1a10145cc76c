package org.sal.formats.product;

import java.util.List;
import org.sal.api.Fields;
import org.sal.api.Times;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.time.AlertTime;
import org.sal.formats.time.WallClock;

/** Snort's alerts with named fields: Snort 3's JSON, and the CSV of Snort 2 and 3. */
public final class Snort implements Product {
    private static final byte[] NAME = Bytes.of("snort");
    private static final byte[] NONE = Bytes.of("none");

    private final Mapper to;
    private final AlertTime alertTime;
    private final Cell timestamp;
    private final Cell seconds;
    private final Cell rule;
    private final Cell generator;
    private final Cell revision;
    private final Cell priority;
    private final Cell source;
    private final Cell target;
    private final Cell sid;
    private final List<Cell> signs;
    private final Mapping mapping;

    public Snort(Mapper to) {
        this.to = to;
        alertTime = new AlertTime(to.times);
        Draft record = to.draft;
        timestamp = record.given("timestamp");
        seconds = record.given("seconds");
        rule = record.given("rule");
        generator = record.given("gid");
        revision = record.given("rev");
        priority = record.given("priority");
        source = record.given("src_ap");
        target = record.given("dst_ap");
        sid = record.given("sid");
        signs = List.of(source, record.given("pkt_gen"), record.given("sig_generator"));
        mapping = new Mapping(to)
                .move(Fields.CLASSIFICATION_TEXT, "msg")
                .move(Fields.SIGNATURE_ID, "sid", "sig_id")
                .move(Fields.CATEGORY, "class", "classification")
                .move(Fields.PROTOCOL, "proto")
                .move(Fields.SOURCE_ADDRESS, "src_addr", "src")
                .move(Fields.SOURCE_PORT, "src_port", "srcport")
                .move(Fields.TARGET_ADDRESS, "dst_addr", "dst")
                .move(Fields.TARGET_PORT, "dst_port", "dstport")
                .move(Fields.TARGET_SERVICE, "service");
    }

    @Override
    public String label() {
        return "Snort JSON";
    }

    @Override
    public boolean recognises() {
        return Cell.anyPresent(signs)
                || hasSnortsTime()
                || ((timestamp.isPresent() || seconds.isPresent())
                        && (endOfSid() > 0 || (sid.isPresent() && generator.isPresent() && revision.isPresent())));
    }

    private boolean hasSnortsTime() {
        return timestamp.kind() == Cell.Kind.TEXT
                && AlertTime.startsAt(timestamp.bytes(), timestamp.from(), timestamp.to())
                && Bytes.indexOf(
                                timestamp.bytes(),
                                timestamp.from(),
                                Math.min(timestamp.from() + 11, timestamp.to()),
                                '-')
                        > 0;
    }

    @Override
    public void map() {
        to.setAlert(true);
        to.product.setText(NAME);
        mapTime();
        mapRule();
        mapping.apply();
        // Snort 3 puts a space before the quotes, which makes them part of the value.
        Cell text = to.signature;
        if (text.isPresent()
                && text.to() - text.from() > 2
                && text.bytes()[text.from()] == '"'
                && text.bytes()[text.to() - 1] == '"') {
            text.setText(text.bytes(), text.from() + 1, text.to() - 1);
        }
        if (to.category.textEquals(NONE)) {
            to.category.clear();
        }
        to.setPriority(Mapper.whole(priority));
        mapEndpoint(source, to.sourceAddress, to.sourcePort);
        mapEndpoint(target, to.targetAddress, to.targetPort);
    }

    /** The seconds need neither a year nor a zone, and the timestamp has their fraction. */
    private void mapTime() {
        boolean spelt = hasSnortsTime();
        byte[] b = timestamp.bytes();
        if (seconds.isPresent()) {
            to.time(seconds);
            int point = spelt ? Bytes.indexOf(b, timestamp.from(), timestamp.to(), '.') : -1;
            if (point > 0 && to.time.number() % Times.SECOND == 0) {
                long fraction = WallClock.fraction(b, point + 1, Bytes.skipDigits(b, point + 1, timestamp.to()));
                to.time.setNumber(Cell.Kind.TIME, to.time.number() + fraction);
                timestamp.clear();
            }
        } else if (spelt) {
            to.time.setNumber(
                    Cell.Kind.TIME,
                    alertTime.read(b, timestamp.from(), Bytes.trimEnd(b, timestamp.from(), timestamp.to())));
            timestamp.clear();
        } else {
            to.time(timestamp);
        }
    }

    /** In a rule such as {@code 1:2003:4}, the place of the second colon; else -1. */
    private int endOfSid() {
        byte[] b = rule.bytes();
        int first = rule.kind() == Cell.Kind.TEXT ? Bytes.indexOf(b, rule.from(), rule.to(), ':') : -1;
        int second = first < 0 ? -1 : Bytes.indexOf(b, first + 1, rule.to(), ':');
        return second > 0
                        && (Bytes.digits(b, rule.from(), first)
                                        | Bytes.digits(b, first + 1, second)
                                        | Bytes.digits(b, second + 1, rule.to()))
                                >= 0
                ? second
                : -1;
    }

    private void mapRule() {
        int second = endOfSid();
        if (second > 0) {
            byte[] b = rule.bytes();
            int first = Bytes.indexOf(b, rule.from(), second, ':');
            generator.setNumber(Cell.Kind.WHOLE, Bytes.digits(b, rule.from(), first));
            to.signatureId.setText(b, first + 1, second);
            revision.setNumber(Cell.Kind.WHOLE, Bytes.digits(b, second + 1, rule.to()));
            rule.clear();
        }
    }

    /** The last colon always comes before the port, which is 0 for a protocol without any. */
    private void mapEndpoint(Cell both, Cell address, Cell port) {
        if (both.kind() != Cell.Kind.TEXT) {
            return;
        }
        byte[] b = both.bytes();
        int colon = both.to() - 1;
        while (colon > both.from() && b[colon] != ':') {
            colon--;
        }
        long number = b[colon] == ':' ? Bytes.digits(b, colon + 1, both.to()) : -1;
        if (number < 0 || number > 65_535) {
            return;
        }
        if (!address.isPresent()) {
            address.setText(b, both.from(), colon);
            to.shortenIpv6(address);
        }
        if (!port.isPresent() && (number > 0 || to.protocol.text().matches("TCP|UDP"))) {
            port.setNumber(Cell.Kind.WHOLE, number);
        }
        both.clear();
    }
}
