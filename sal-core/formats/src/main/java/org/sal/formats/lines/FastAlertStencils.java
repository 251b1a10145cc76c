package org.sal.formats.lines;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Stencil;
import org.sal.formats.product.Mapper;
import org.sal.formats.stencil.Effort;
import org.sal.formats.stencil.Hole;
import org.sal.formats.stencil.Stencils;
import org.sal.formats.time.AlertTime;

/** Learns stencils from fast alerts between IPv4 addresses with ports. All from the time to the source is one passage. */
final class FastAlertStencils implements Hole.Reader {
    private static final Pattern ENDPOINTS = Pattern.compile("} ([0-9.]+):([0-9]{1,5}) -> ([0-9.]+):([0-9]{1,5})");

    private final Mapper to;
    private final FastAlerts parser;
    private final AlertTime alertTime;
    private final Effort effort = new Effort();

    // Only the time tells their lines apart.
    private final Stencils ofSnort = new Stencils(this);
    private final Stencils ofSuricata = new Stencils(this);

    private final Cell time;
    private final List<Cell> endpoints;
    private final List<Cell> holes = new ArrayList<>();
    private final Map<Cell, Cell> varying = new HashMap<>();

    FastAlertStencils(Mapper to, FastAlerts parser) {
        this.to = to;
        this.parser = parser;
        alertTime = new AlertTime(to.times);
        time = to.draft.scratch();
        varying.put(to.time, time);
        endpoints = List.of(to.sourceAddress, to.sourcePort, to.targetAddress, to.targetPort);
        for (Cell field : endpoints) {
            Cell hole = to.draft.scratch();
            holes.add(hole);
            varying.put(field, hole);
        }
    }

    @Nullable
    Stencil match(byte[] b, int from, int end) {
        if (!effort.mayTry()) {
            return null;
        }
        int afterTime = from + alertTime.usualLength();
        long micros = afterTime < end && b[afterTime] == ' ' ? alertTime.readLikeLast(b, from, afterTime) : Times.NONE;
        if (micros == Times.NONE) {
            afterTime = Bytes.indexOf(b, from, end, ' ');
            if (afterTime < 0 || SnortCsv.startsAt(b, from, end)) {
                return null;
            }
            micros = alertTime.read(b, from, afterTime);
        }
        time.setNumber(Cell.Kind.TIME, micros);
        Stencils stencils = alertTime.hadFullYear() ? ofSuricata : ofSnort;
        Stencil stencil = stencils.match(b, afterTime, end);
        if (stencil == null && effort.mayLearn() && !SnortCsv.startsAt(b, from, end)) {
            learn(stencils, b, from, afterTime, end);
        }
        return stencil;
    }

    private void learn(Stencils stencils, byte[] b, int from, int afterTime, int end) {
        to.draft.clear();
        String format = parser.parseLine(b, from, end);
        to.draft.finish();
        if (!to.protocol.isPresent() || !Cell.allPresent(endpoints)) {
            return;
        }
        int brace = to.protocol.to();
        Matcher parts = ENDPOINTS.matcher(Bytes.text(b, brace, end));
        if (parts.matches()) {
            List<Hole> places = new ArrayList<>();
            for (int i = 0; i < holes.size(); i++) {
                places.add(new Hole(
                        brace + parts.start(i + 1),
                        brace + parts.end(i + 1),
                        holes.get(i),
                        endpoints.get(i).kind()));
            }
            stencils.learn(b, afterTime, end, places, List.of(), format, to.draft, varying);
        }
    }

    @Override
    public int readHole(byte[] b, int at, int end, Cell cell, Cell.Kind kind) {
        long word = Bytes.wordOrRest(b, at);
        if (kind == Cell.Kind.WHOLE) {
            int digits = Math.min(Bytes.leadingDigits(word), end - at);
            long port = Bytes.numberIn(word, digits);
            cell.setNumber(kind, port);
            return digits > 0 && Mapper.isPort(port) ? at + digits : -1;
        }
        int length = Bytes.leadingDigitsAndDots(word);
        if (length == Long.BYTES) {
            length += Bytes.leadingDigitsAndDots(Bytes.wordOrRest(b, at + Long.BYTES));
        }
        if (length == 0 || at + length > end) {
            return -1;
        }
        cell.setText(b, at, at + length);
        return at + length;
    }
}
