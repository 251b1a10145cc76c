package org.sal.formats.idmef;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.sal.api.Value;
import org.sal.formats.event.Limits;

/**
 * An XML element as IDMEF uses them: attributes, and either text or children.
 *
 * <p>A path names a place in it, such as {@code Target.1.Node.@category}: a number picks a later child of that name,
 * and {@code @} an attribute. Flattened to paths, a message becomes an event's custom fields, and can be rebuilt.
 */
final class Element {
    /** Stands for an element or attribute that is there but empty, since an event has no empty values. */
    private static final Value EMPTY = new Value.Flag(true);

    private static final Pattern INDEX = Pattern.compile("[1-9][0-9]{0,3}");
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w-]*");
    private static final Pattern ATTRIBUTE = Pattern.compile("@([A-Za-z_][\\w-]*:)?[A-Za-z_][\\w-]*");

    final Map<String, String> attributes = new LinkedHashMap<>();
    final Map<String, List<Element>> children = new LinkedHashMap<>();
    String text = "";

    static boolean isName(String name) {
        return NAME.matcher(name).matches();
    }

    static boolean isAttributeName(String name) {
        return ATTRIBUTE.matcher("@" + name).matches();
    }

    static boolean isPath(String path) {
        String[] steps = path.split("\\.", -1);
        for (int i = 0; i < steps.length; i++) {
            boolean index = i > 0
                    && isName(steps[i - 1])
                    && INDEX.matcher(steps[i]).matches()
                    && Integer.parseInt(steps[i]) < Limits.FIELDS_PER_RECORD;
            boolean attribute =
                    i == steps.length - 1 && ATTRIBUTE.matcher(steps[i]).matches();
            if (!isName(steps[i]) && !index && !attribute) {
                return false;
            }
        }
        return steps.length <= 2 * Limits.NESTING;
    }

    List<Element> all(String name) {
        return children.getOrDefault(name, List.of());
    }

    /** Every element at the end of a series of names, in order. */
    Stream<Element> find(String... names) {
        Stream<Element> found = Stream.of(this);
        for (String name : names) {
            found = found.flatMap(element -> element.all(name).stream());
        }
        return found;
    }

    /** The first text that is not empty at the end of a series of names. */
    Optional<String> firstText(String... names) {
        return find(names)
                .map(element -> element.text)
                .filter(found -> !found.isEmpty())
                .findFirst();
    }

    Optional<String> attribute(String name) {
        return Optional.ofNullable(attributes.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    Element add(String name) {
        Element child = new Element();
        children.computeIfAbsent(name, first -> new ArrayList<>()).add(child);
        return child;
    }

    /** Sets the text or attribute at a path, and makes the elements on the way. */
    void put(String path, Value value) {
        String content = value.equals(EMPTY) ? "" : value.text();
        Element at = this;
        String[] steps = path.split("\\.", -1);
        for (int i = 0; i < steps.length; i++) {
            String name = steps[i];
            if (name.startsWith("@")) {
                at.attributes.put(name.substring(1), content);
                return;
            }
            int index = i + 1 < steps.length && Character.isDigit(steps[i + 1].charAt(0))
                    ? Integer.parseInt(steps[++i])
                    : 0;
            while (at.all(name).size() <= index) {
                at.add(name);
            }
            at = at.all(name).get(index);
        }
        at.text = content;
    }

    static Element of(Map<String, Value> paths) {
        Element root = new Element();
        paths.forEach(root::put);
        return root;
    }

    /** Everything below this element, by its path. */
    Map<String, Value> flatten() {
        Map<String, Value> paths = new LinkedHashMap<>();
        flatten("", paths);
        return paths;
    }

    private void flatten(String prefix, Map<String, Value> paths) {
        attributes.forEach((name, value) -> paths.put(prefix + "@" + name, value.isEmpty() ? EMPTY : Value.of(value)));
        children.forEach((name, elements) -> {
            for (int index = 0; index < elements.size(); index++) {
                Element child = elements.get(index);
                String path = prefix + name + (index == 0 ? "" : "." + index);
                if (!child.text.isEmpty()) {
                    paths.put(path, Value.of(child.text));
                } else if (child.attributes.isEmpty() && child.children.isEmpty()) {
                    paths.put(path, EMPTY);
                }
                child.flatten(path + ".", paths);
            }
        });
    }
}
