package org.sal.modules.intel;

import java.net.IDN;
import java.net.URL;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sal.modules.common.detection.Network;

/**
 * Something that a feed can name and an event can hold, in one spelling.
 *
 * @param key a {@link Network} for an address or a network, and else text
 */
record Observable(Kind kind, Object key) {
    private static final Pattern DOMAIN = Pattern.compile("(?:[a-z0-9_-]{1,63}\\.){1,100}[a-z][a-z0-9-]{1,62}");
    private static final Pattern HASH =
            Pattern.compile("[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{56}|[0-9a-f]{64}|[0-9a-f]{96}|[0-9a-f]{128}");
    private static final Pattern URL = Pattern.compile(
            "(?:[a-zA-Z][a-zA-Z0-9+.-]{0,15}://)?(?:[^/?#@\\s]*@)?(\\[[0-9a-fA-F:.]+]|[^/?#:\\s]+)(?::([0-9]{1,5}))?([/?][^#]*)?(?:#.*)?");
    private static final Pattern DEFANGED = Pattern.compile("(?i)[\\[({](\\.|:|://|/|@|dot|at)[\\])}]");
    private static final Pattern ESCAPE = Pattern.compile("%[0-9a-fA-F]{2}");

    enum Kind {
        ADDRESS,
        NETWORK,
        DOMAIN,
        URL,
        HASH,
        EMAIL;

        String noun() {
            return this == URL ? "URL" : this == EMAIL ? "e-mail address" : name().toLowerCase(Locale.ROOT);
        }
    }

    /** Undoes what reports do to keep a reader from clicking, such as {@code hxxp://evil[.]example}. */
    static String refang(String text) {
        String plain = text.strip().replaceFirst("(?i)^hxxp", "http");
        return DEFANGED.matcher(plain)
                .replaceAll(mark -> mark.group(1).equalsIgnoreCase("dot")
                        ? "."
                        : mark.group(1).equalsIgnoreCase("at") ? "@" : mark.group(1));
    }

    /** Of whichever kind the text looks like. */
    static @Nullable Observable guess(String text) {
        Observable found = network(text);
        found = found != null ? found : hash(text);
        found = found != null ? found : domain(text);
        found = found != null ? found : email(text);
        return found != null || !text.contains("/") || text.matches("[0-9a-fA-F:.]+/[0-9]+") ? found : url(text);
    }

    static @Nullable Observable network(String text) {
        Network network = Network.of(text);
        return network == null
                ? null
                : new Observable(network.length() == Network.WHOLE ? Kind.ADDRESS : Kind.NETWORK, network);
    }

    static @Nullable Observable hash(String text) {
        String digits = text.toLowerCase(Locale.ROOT);
        return HASH.matcher(digits).matches() ? new Observable(Kind.HASH, digits) : null;
    }

    static @Nullable Observable domain(String text) {
        int from = text.startsWith("*.") ? 2 : text.startsWith(".") ? 1 : 0;
        String name = ascii(text.substring(from, Math.max(from, text.length() - (text.endsWith(".") ? 1 : 0))));
        return DOMAIN.matcher(name).matches() ? new Observable(Kind.DOMAIN, name) : null;
    }

    /** In lower case, and in Punycode if it has other letters than ASCII's. */
    static String ascii(String name) {
        for (int at = 0; at < name.length(); at++) {
            if (name.charAt(at) >= 128) {
                try {
                    return IDN.toASCII(name).toLowerCase(Locale.ROOT);
                } catch (IllegalArgumentException noName) {
                    return name;
                }
            }
        }
        return name.toLowerCase(Locale.ROOT);
    }

    static @Nullable Observable email(String text) {
        int at = text.indexOf('@');
        Observable domain =
                at < 1 || !text.substring(0, at).matches("[\\w.+-]+") ? null : domain(text.substring(at + 1));
        return domain == null
                ? null
                : new Observable(Kind.EMAIL, text.substring(0, at + 1).toLowerCase(Locale.ROOT) + domain.key);
    }

    /** Without scheme, user, usual port and fragment, since most sensors log none of them. */
    static @Nullable Observable url(String text) {
        Matcher parts = URL.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        Network address = Network.ofAddress(parts.group(1).replace("[", "").replace("]", ""));
        Observable domain = address != null ? null : domain(parts.group(1));
        if (address == null && domain == null) {
            return null;
        }
        String port =
                parts.group(2) == null || Set.of("80", "443").contains(parts.group(2)) ? "" : ":" + parts.group(2);
        String path = Objects.requireNonNullElse(parts.group(3), "");
        return new Observable(
                Kind.URL,
                (domain != null ? domain.key : address)
                        + port
                        + (path.startsWith("/") ? "" : "/")
                        + ESCAPE.matcher(path.replace(" ", "%20"))
                                .replaceAll(escape -> escape.group().toUpperCase(Locale.ROOT)));
    }
}
