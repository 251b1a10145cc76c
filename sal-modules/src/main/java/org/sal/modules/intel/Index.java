package org.sal.modules.intel;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.modules.common.detection.Network;

/**
 * Finds indicators in text. The text is cut into whole addresses, names, URLs and hashes, and each is looked up, so the cost does not
 * grow with the feeds and {@code 198.51.100.7} is never found in {@code 198.51.100.70}.
 */
final class Index {
    private static final Pattern IPV6 =
            Pattern.compile("(?<![\\w.])(?:[0-9a-fA-F]{0,4}:){2,8}[0-9a-fA-F]{0,4}(?:(?:\\.[0-9]{1,3}){3})?(?!\\w)");
    private static final String ENDS_URL = " \t\r\n\"<>";
    private static final String AFTER_URL = ".,;:)]}'|";
    private static final int LONGEST_NAME = 253;
    private static final int LONGEST_URL = 8192;
    private static final int LONGEST_MAILBOX = 64;

    private final Map<Observable, List<Indicator>> indicators = new HashMap<>();
    private final Set<Observable.Kind> kinds = EnumSet.noneOf(Observable.Kind.class);
    private final int[] prefixLengths;

    Index(List<Indicator> all) {
        for (Indicator indicator : all) {
            indicators
                    .computeIfAbsent(indicator.what(), unseen -> new ArrayList<>(1))
                    .add(indicator);
            kinds.add(indicator.what().kind());
        }
        prefixLengths = indicators.keySet().stream()
                .flatMapToInt(what ->
                        what.key() instanceof Network network ? IntStream.of(network.length()) : IntStream.empty())
                .distinct()
                .toArray();
    }

    boolean has(Observable.Kind kind) {
        return kinds.contains(kind);
    }

    /** {@code addresses} is false where four numbers with dots are a version. */
    void search(String text, boolean addresses, Collection<Indicator> found) {
        int colons = 0;
        for (int from = 0, to; from < text.length(); from = to + 1) {
            to = from;
            while (to < text.length() && isInName(text.charAt(to))) {
                to++;
            }
            colons += to < text.length() && text.charAt(to) == ':' ? 1 : 0;
            if (to - from > 3) {
                searchWord(text, from, to, addresses, found);
            }
        }
        if (prefixLengths.length > 0 && (colons >= 7 || (colons >= 2 && text.contains("::")))) {
            // A firewall puts a label and a colon before an address.
            IPV6.matcher(text)
                    .results()
                    .map(java.util.regex.MatchResult::group)
                    .forEach(address -> lookUp(
                            Network.ofAddress(address.matches(":[^:].*") ? address.substring(1) : address), found));
        }
        if (has(Observable.Kind.URL)) {
            searchUrls(text, found);
        }
    }

    private static boolean isInName(char c) {
        return c < 128
                ? (c >= 'a' && c <= 'z')
                        || (c >= '0' && c <= '9')
                        || (c >= 'A' && c <= 'Z')
                        || c == '.'
                        || c == '-'
                        || c == '_'
                : Character.isLetterOrDigit(c);
    }

    private void searchWord(String text, int start, int end, boolean addresses, Collection<Indicator> found) {
        int from = start;
        int to = end;
        while (from < to && text.charAt(from) == '.') {
            from++;
        }
        while (from < to && (text.charAt(to - 1) == '.' || text.charAt(to - 1) == '-')) {
            to--;
        }
        String word = text.substring(Math.max(from, to - LONGEST_NAME), to);
        if (word.length() >= 32 && has(Observable.Kind.HASH)) {
            // Samples are saved under their hashes, with a suffix.
            for (String part : word.split("[._-]", -1)) {
                lookUp(part.length() < 32 ? null : Observable.hash(part), found);
            }
        }
        if (word.indexOf('.') < 0) {
            return;
        }
        Network address = Network.ofAddress(word);
        if (address != null) {
            lookUp(addresses && !text.regionMatches(true, from - 8, "version", 0, 7) ? address : null, found);
        } else if ((has(Observable.Kind.DOMAIN) || has(Observable.Kind.EMAIL))
                && !text.startsWith("@", to)
                && !isPartOfPath(text, from)) {
            searchName(text, from, Observable.ascii(word), found);
        }
    }

    /** After one slash stands a file, and after two a host. */
    private static boolean isPartOfPath(String text, int from) {
        return from > 0
                && "/\\".indexOf(text.charAt(from - 1)) >= 0
                && (from == 1 || text.charAt(from - 2) != text.charAt(from - 1));
    }

    private void searchName(String text, int from, String name, Collection<Indicator> found) {
        for (int label = 0; label >= 0; label = name.indexOf('.', label) < 0 ? -1 : name.indexOf('.', label) + 1) {
            lookUp(new Observable(Observable.Kind.DOMAIN, name.substring(label)), found);
        }
        if (text.startsWith("@", from - 1)) {
            int start = from - 1;
            while (start > Math.max(0, from - 2 - LONGEST_MAILBOX)
                    && (isInName(text.charAt(start - 1)) || text.charAt(start - 1) == '+')) {
                start--;
            }
            lookUp(
                    new Observable(
                            Observable.Kind.EMAIL, text.substring(start, from).toLowerCase(Locale.ROOT) + name),
                    found);
        }
    }

    private void searchUrls(String text, Collection<Indicator> found) {
        if (text.length() <= LONGEST_URL && text.indexOf('/') > 0) {
            lookUp(Observable.url(text), found);
        }
        for (int mark = text.indexOf("://"), end; mark >= 0; mark = text.indexOf("://", end)) {
            end = mark + 3;
            char quote = quoteBefore(text, mark);
            while (end < Math.min(text.length(), mark + LONGEST_URL)
                    && ENDS_URL.indexOf(text.charAt(end)) < 0
                    && text.charAt(end) != quote) {
                end++;
            }
            // What ends a sentence or a call may or may not be part of it.
            for (int to = end;
                    to > Math.max(mark + 3, end - 4) && (to == end || AFTER_URL.indexOf(text.charAt(to)) >= 0);
                    to--) {
                lookUp(Observable.url(text.substring(mark + 3, to)), found);
            }
        }
    }

    private static char quoteBefore(String text, int mark) {
        int start = mark;
        while (start > 0 && Character.isLetter(text.charAt(start - 1))) {
            start--;
        }
        return text.startsWith("'", start - 1) ? '\'' : '"';
    }

    private void lookUp(@Nullable Network address, Collection<Indicator> found) {
        for (int i = 0; address != null && i < prefixLengths.length; i++) {
            Network network = address.cutTo(prefixLengths[i]);
            if (network.holds(address)) {
                lookUp(
                        new Observable(
                                network.length() == Network.WHOLE ? Observable.Kind.ADDRESS : Observable.Kind.NETWORK,
                                network),
                        found);
            }
        }
    }

    void lookUp(@Nullable Observable what, Collection<Indicator> found) {
        if (what != null) {
            found.addAll(indicators.getOrDefault(what, List.of()));
        }
    }
}
