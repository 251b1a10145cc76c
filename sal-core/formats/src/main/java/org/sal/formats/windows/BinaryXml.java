package org.sal.formats.windows;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Limits;

/**
 * Writes the binary XML of one EVTX block as text on one line. A record is mostly a template, which the block defines
 * once, and the values for its slots. Offsets count from the block's start.
 */
final class BinaryXml {
    private static final int END = 0x00;
    private static final int ELEMENT = 0x01;
    private static final int END_OF_START_TAG = 0x02;
    private static final int END_OF_EMPTY_TAG = 0x03;
    private static final int END_TAG = 0x04;
    private static final int TEXT = 0x05;
    private static final int ATTRIBUTE = 0x06;
    private static final int CDATA = 0x07;
    private static final int CHARACTER = 0x08;
    private static final int ENTITY = 0x09;
    private static final int INSTRUCTION = 0x0A;
    private static final int INSTRUCTION_DATA = 0x0B;
    private static final int TEMPLATE = 0x0C;
    private static final int SLOT = 0x0D;
    private static final int OPTIONAL_SLOT = 0x0E;
    private static final int FRAGMENT = 0x0F;
    private static final int MORE_FOLLOWS = 0x40;
    private static final int TEMPLATE_HEADER = 24;
    private static final int LONGEST_NAME = 255;

    /** Templates within values can multiply a few bytes into any amount of work. */
    private static final int MOST_STEPS = 200_000;

    private static final int MOST_CHARACTERS = 1 << 20;

    private sealed interface Node {}

    private record Element(String name, Map<String, List<Node>> attributes, List<Node> content) implements Node {}

    private record Text(String escaped) implements Node {}

    private record Slot(int index) implements Node {}

    private record Instance(List<Node> template, List<EvtxValue> values) implements Node {}

    private final byte[] block;
    private final Map<Integer, List<Node>> templates = new HashMap<>();
    private final StringBuilder out = new StringBuilder();
    private int steps;

    BinaryXml(byte[] block) {
        this.block = block;
    }

    /** Throws a {@link BadRecord} if the bytes make no sense. */
    String render(int from, int to) {
        out.setLength(0);
        steps = 0;
        try {
            write(content(range(from, to), false, 0), List.of(), 0);
        } catch (BufferUnderflowException | IndexOutOfBoundsException outside) {
            throw new BadRecord("it points past its own end");
        }
        if (out.isEmpty()) {
            throw new BadRecord("it is empty");
        }
        return out.toString();
    }

    private ByteBuffer range(int from, int to) {
        return ByteBuffer.wrap(block, from, to - from).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static void skip(ByteBuffer in, int bytes) {
        Objects.checkIndex(bytes, in.remaining() + 1);
        in.position(in.position() + bytes);
    }

    private void step(int depth) {
        if (depth > Limits.NESTING) {
            throw Limits.tooDeep();
        }
        if (++steps > MOST_STEPS || out.length() > MOST_CHARACTERS) {
            throw new BadRecord("its templates make it larger than any event can be");
        }
    }

    /** Reads up to a token that ends an element, an attribute or the fragment, and leaves that. */
    private List<Node> content(ByteBuffer in, boolean inTemplate, int depth) {
        List<Node> nodes = new ArrayList<>();
        while (in.hasRemaining()) {
            step(depth);
            int token = in.get(in.position()) & ~MORE_FOLLOWS;
            if (token == END
                    || token == END_TAG
                    || token == ATTRIBUTE
                    || token == END_OF_START_TAG
                    || token == END_OF_EMPTY_TAG) {
                break;
            }
            boolean more = (in.get() & MORE_FOLLOWS) != 0;
            switch (token) {
                case FRAGMENT -> skip(in, 3);
                case ELEMENT -> nodes.add(element(in, more, inTemplate, depth));
                case TEXT -> {
                    skip(in, 1);
                    nodes.add(text(string(in)));
                }
                case CDATA -> nodes.add(text(string(in)));
                case CHARACTER -> nodes.add(text(String.valueOf(in.getChar())));
                case ENTITY -> nodes.add(new Text("&" + name(in) + ";"));
                case INSTRUCTION -> name(in);
                case INSTRUCTION_DATA -> string(in);
                case SLOT, OPTIONAL_SLOT -> {
                    nodes.add(new Slot(in.getChar()));
                    skip(in, 1);
                }
                case TEMPLATE -> {
                    nodes.add(instance(in, depth));
                    return nodes;
                }
                default -> throw new BadRecord("it has the unknown token " + (token & 0xFF));
            }
        }
        return nodes;
    }

    private static Text text(String text) {
        return new Text(EvtxValue.escape(text, new StringBuilder()).toString());
    }

    private Element element(ByteBuffer in, boolean hasAttributes, boolean inTemplate, int depth) {
        // Its size follows the value that it depends on, which not every writer names outside a template.
        skip(in, inTemplate || in.getChar(in.position() + 2) != 0 ? 6 : 4);
        String name = name(in);
        skip(in, hasAttributes ? 4 : 0);
        Map<String, List<Node>> attributes = new LinkedHashMap<>();
        int token = in.get();
        for (; (token & ~MORE_FOLLOWS) == ATTRIBUTE; token = in.get()) {
            step(depth);
            attributes.put(name(in), content(in, inTemplate, depth + 1));
        }
        if (token == END_OF_EMPTY_TAG) {
            return new Element(name, attributes, List.of());
        }
        List<Node> content = content(in, inTemplate, depth + 1);
        if (token != END_OF_START_TAG || in.get() != END_TAG) {
            throw new BadRecord("the element " + name + " is not closed");
        }
        return new Element(name, attributes, content);
    }

    /** A name stands where it is first used, after a link and a hash. */
    private String name(ByteBuffer in) {
        int offset = in.getInt();
        ByteBuffer at = offset == in.position() ? in : range(offset, block.length);
        skip(at, 6);
        String name = at.getChar(at.position()) > LONGEST_NAME ? "" : string(at);
        skip(at, 2);
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) <= ' ' || "<>&=/\"'".indexOf(name.charAt(i)) >= 0) {
                throw new BadRecord("it has a name that XML does not allow");
            }
        }
        if (name.isEmpty()) {
            throw new BadRecord("it has a name that is empty or too long");
        }
        return name;
    }

    private String string(ByteBuffer in) {
        int bytes = 2 * in.getChar();
        skip(in, bytes);
        steps += bytes / 64;
        return new String(block, in.position() - bytes, bytes, StandardCharsets.UTF_16LE);
    }

    private Instance instance(ByteBuffer in, int depth) {
        skip(in, 5);
        int offset = in.getInt();
        int size = range(offset, block.length).getInt(offset + TEMPLATE_HEADER - Integer.BYTES);
        if (offset == in.position()) {
            skip(in, TEMPLATE_HEADER + size);
        }
        List<Node> template = templates.get(offset);
        if (template == null) {
            template = content(range(offset + TEMPLATE_HEADER, offset + TEMPLATE_HEADER + size), true, depth + 1);
            templates.put(offset, template);
        }
        int count = Objects.checkIndex(in.getInt(), in.remaining() / 4 + 1);
        int descriptors = in.position();
        skip(in, 4 * count);
        steps += count;
        List<EvtxValue> values = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            int bytes = in.getChar(descriptors + 4 * i);
            values.add(new EvtxValue(in.get(descriptors + 4 * i + 2) & 0xFF, in.position(), in.position() + bytes));
            skip(in, bytes);
        }
        return new Instance(template, values);
    }

    private void write(List<Node> nodes, List<EvtxValue> values, int depth) {
        for (Node node : nodes) {
            step(depth);
            if (node instanceof Text text) {
                out.append(text.escaped);
            } else if (node instanceof Element element) {
                writeElement(element, values, depth);
            } else if (node instanceof Instance instance) {
                write(instance.template, instance.values, depth + 1);
            } else if (node instanceof Slot slot && slot.index < values.size()) {
                writeValue(values.get(slot.index), depth);
            }
        }
    }

    private void writeValue(EvtxValue value, int depth) {
        steps += (value.to() - value.from()) / 64;
        if (value.isXml()) {
            write(content(range(value.from(), value.to()), false, depth + 1), List.of(), depth + 1);
            return;
        }
        String separator = "";
        for (EvtxValue item : value.items(block)) {
            step(depth);
            item.write(block, out.append(separator));
            separator = ", ";
        }
    }

    /** An element whose content is an array stands once for each item. */
    private void writeElement(Element element, List<EvtxValue> values, int depth) {
        if (element.content.size() == 1
                && element.content.get(0) instanceof Slot slot
                && slot.index < values.size()
                && values.get(slot.index).isArray()) {
            for (EvtxValue item : values.get(slot.index).items(block)) {
                step(depth);
                writeStartTag(element, values, depth);
                item.write(block, out);
                out.append("</").append(element.name).append('>');
            }
        } else {
            writeStartTag(element, values, depth);
            write(element.content, values, depth + 1);
            out.append("</").append(element.name).append('>');
        }
    }

    private void writeStartTag(Element element, List<EvtxValue> values, int depth) {
        out.append('<').append(element.name);
        element.attributes.forEach((name, content) -> {
            step(depth);
            int before = out.length();
            int value = out.append(' ').append(name).append("=\"").length();
            write(content, values, depth + 1);
            if (out.length() == value) {
                out.setLength(before);
            } else {
                out.append('"');
            }
        });
        out.append('>');
    }
}
