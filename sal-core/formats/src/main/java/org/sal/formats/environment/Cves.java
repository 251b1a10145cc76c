package org.sal.formats.environment;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** CVE ids, however a source spells them. */
final class Cves {
    // Until 2005 an id under review began with CAN, and kept its number when accepted.
    private static final Pattern ID = Pattern.compile("(?i)(?<![a-z])(?:CVE|CAN)-([0-9]{4}-[0-9]{4,})");

    private Cves() {}

    static Optional<String> parse(String text) {
        Matcher id = ID.matcher(text);
        return id.matches() ? Optional.of("CVE-" + id.group(1)) : Optional.empty();
    }

    static List<String> within(String text) {
        return ID.matcher(text).results().map(id -> "CVE-" + id.group(1)).toList();
    }
}
