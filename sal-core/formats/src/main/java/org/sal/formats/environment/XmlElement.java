package org.sal.formats.environment;

import java.util.List;
import java.util.Map;

/** An element with all that is in it. */
record XmlElement(String name, Map<String, String> attributes, String text, List<XmlElement> children, Place place) {
    /** Empty if it is absent. */
    String attribute(String attribute) {
        return attributes.getOrDefault(attribute, "").strip();
    }

    List<XmlElement> all(String... path) {
        List<XmlElement> found = List.of(this);
        for (String step : path) {
            found = found.stream()
                    .flatMap(parent -> parent.children.stream())
                    .filter(child -> child.name.equals(step))
                    .toList();
        }
        return found;
    }

    /** The text of the first element on a path; empty if there is none. */
    String textOf(String... path) {
        return all(path).stream().map(XmlElement::text).findFirst().orElse("");
    }

    String attributeOf(String child, String attribute) {
        return all(child).stream()
                .map(element -> element.attribute(attribute))
                .findFirst()
                .orElse("");
    }
}
