package org.sal.modules.intel;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Severity;
import org.sal.api.Times;
import org.sal.modules.common.Json;

/** Reads the attributes of a MISP event and of its objects. Only those marked for detection count. */
final class Misp {
    private static final Set<String> HASHES = Set.of(
            "md5",
            "sha1",
            "sha224",
            "sha256",
            "sha384",
            "sha512",
            "sha512/224",
            "sha512/256",
            "sha3-224",
            "sha3-256",
            "sha3-384",
            "sha3-512",
            "imphash",
            "authentihash",
            "pehash",
            "cdhash",
            "ja3-fingerprint-md5",
            "hassh-md5",
            "hasshserver-md5",
            "x509-fingerprint-md5",
            "x509-fingerprint-sha1",
            "x509-fingerprint-sha256");

    private Misp() {}

    static void readEvent(Json event, Feed feed) {
        feed.format = "MISP";
        event.get("Attribute").asList().forEach(attribute -> read(attribute, event, false, feed));
        event.get("Object")
                .asList()
                .forEach(object -> object.get("Attribute")
                        .asList()
                        .forEach(attribute -> read(attribute, event, object.is("deleted", true), feed)));
    }

    private static void read(Json attribute, Json owner, boolean deleted, Feed feed) {
        String type = attribute.text("type");
        String place = "line " + attribute.line() + ", " + type;
        if (deleted || attribute.is("deleted", true)) {
            feed.passOver("deleted", place);
            return;
        }
        // A search for attributes gives each its own event.
        Json event = attribute.has("Event") ? attribute.get("Event") : owner;
        Indicator.Context context = new Indicator.Context(
                feed.name,
                event.text("info"),
                Set.of("2", "3").contains(event.text("threat_level_id")) ? Severity.MEDIUM : Severity.HIGH);
        String[] types = type.split("\\|", 2);
        String value = attribute.text("value");
        int bar = types.length == 2 ? value.lastIndexOf('|') : -1;
        List<String> values = bar < 0 ? List.of(value) : List.of(value.substring(0, bar), value.substring(bar + 1));
        int port = bar >= 0 && types[1].equals("port") && values.get(1).matches("[0-9]{1,5}")
                ? Integer.parseInt(values.get(1))
                : Indicator.ANY_PORT;
        if (attribute.is("to_ids", false)) {
            feed.passOver("not meant for detection", place);
        } else if (Stream.of(types).limit(values.size()).allMatch(part -> readingOf(part) == null)) {
            feed.passOver("of other types", place);
        } else {
            for (int part = 0; part < values.size(); part++) {
                Function<String, @Nullable Observable> reading = readingOf(types[part]);
                if (reading != null) {
                    feed.add(values.get(part), reading, port, Times.UNLIMITED, context, place);
                }
            }
        }
    }

    private static @Nullable Function<String, @Nullable Observable> readingOf(String type) {
        if (HASHES.contains(type)) {
            return Observable::hash;
        }
        return switch (type) {
            case "ip", "ip-src", "ip-dst" -> Observable::network;
            case "domain", "hostname" -> Observable::domain;
            case "url", "uri" -> Observable::url;
            case "email", "email-src", "email-dst" -> Observable::email;
            default -> null;
        };
    }
}
