package org.sal.formats.windows;

import org.sal.formats.RecordParser;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.event.CellsByBytes;
import org.sal.formats.event.Draft;
import org.sal.formats.event.Limits;
import org.sal.formats.event.PerCell;
import org.sal.formats.product.Mapper;
import org.sal.formats.xml.XmlCursor;

/** Reads one {@code <Event>}, as Event Viewer, wevtutil, forwarders and {@link EvtxAsXml} write it. */
public final class WindowsXml implements RecordParser {
    private static final byte[] EVENT = Bytes.of("Event");
    private static final byte[] SYSTEM = Bytes.of("System");
    private static final byte[] RENDERING = Bytes.of("RenderingInfo");
    private static final byte[] DATA = Bytes.of("Data");
    private static final byte[] COMPLEX_DATA = Bytes.of("ComplexData");
    private static final byte[] NAME = Bytes.of("Name");

    private final XmlCursor xml = new XmlCursor();
    private final WindowsFields fields;
    private final CellsByBytes system;
    private final CellsByBytes data;
    private final CellsByBytes rendering;
    private final PerCell<CellsByBytes> attributes;
    private byte[] bytes = {};

    public WindowsXml(Mapper to) {
        Draft draft = to.draft;
        fields = new WindowsFields(to);
        system = new CellsByBytes(8, draft::given);
        data = new CellsByBytes(12, name -> draft.given(WindowsFields.dataName(name)));
        rendering = new CellsByBytes(6, name -> draft.given(name.equals("Message") ? name : "RenderingInfo." + name));
        attributes = new PerCell<>(element -> new CellsByBytes(4, name -> draft.given(element.name() + "_" + name)));
    }

    @Override
    public String parse(byte[] source, int from, int to) {
        bytes = source;
        xml.reset(source, from, to);
        if (source[from] != '<' || !xml.nextChild() || !xml.nameIs(EVENT)) {
            throw new BadRecord("this stands outside any Windows Event");
        }
        readElement(data, 0);
        if (Bytes.skipSpace(source, xml.position(), to) < to) {
            throw new BadRecord("more text follows the Windows Event");
        }
        fields.map();
        return "Windows XML";
    }

    private void readElement(CellsByBytes section, int depth) {
        if (depth == Limits.NESTING) {
            throw Limits.tooDeep();
        }
        int nameFrom = xml.nameFrom();
        int nameTo = xml.nameTo();
        CellsByBytes names =
                depth != 1 ? section : xml.nameIs(SYSTEM) ? system : xml.nameIs(RENDERING) ? rendering : data;
        Cell cell = readAttributes(section.get(bytes, nameFrom, nameTo), xml.nameIs(DATA) || xml.nameIs(COMPLEX_DATA));
        if (xml.isEmpty()) {
            return;
        }
        int from = xml.position();
        boolean leaf = true;
        while (xml.nextChild()) {
            leaf = false;
            readElement(names, depth + 1);
        }
        xml.requireEndOf(nameFrom, nameTo);
        int to = xml.tagStart();
        int start = Bytes.skipSpace(bytes, from, to);
        // A value's own spaces count, as in a command line; a lone line end is layout.
        if (leaf && (start < to || (depth > 1 && Bytes.indexOf(bytes, from, to, '\n') < 0))) {
            xml.addText(cell, names == data ? from : start, names == data ? to : Bytes.trimEnd(bytes, start, to));
        }
    }

    /** Returns the cell for the element's text, which one that is {@code named} gives in an attribute. */
    private Cell readAttributes(Cell element, boolean named) {
        Cell cell = element;
        while (xml.nextAttribute()) {
            int from = xml.valueFrom();
            int to = xml.valueTo();
            if (!named || !xml.nameIs(NAME)) {
                xml.addText(attributes.of(element).get(bytes, xml.nameFrom(), xml.nameTo()), from, to);
            } else if (Bytes.indexOf(bytes, from, to, '&') >= 0) {
                byte[] name = xml.decode(from, to);
                cell = data.get(name, 0, name.length);
            } else if (from < to) {
                cell = data.get(bytes, from, to);
            }
        }
        return cell;
    }
}
