package org.sal.modules.intel;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sal.api.Resource;
import org.sal.api.SalException;
import org.sal.api.Words;
import org.sal.modules.common.detection.Entry;
import org.sal.modules.common.detection.TextFile;

/** The indicators of one file, and what of it was passed over. */
final class Feed {
    final String file;
    final String name;
    final List<Indicator> indicators = new ArrayList<>();
    String format = "list";

    /** By cause, where each was passed over first, and how many were. */
    private final Map<String, String> firstPlaces = new LinkedHashMap<>();

    private final Map<String, Long> passedOver = new HashMap<>();
    private @Nullable String fault;
    private int faultLine;

    private Feed(TextFile text) {
        file = text.name();
        name = text.baseName();
    }

    /** The file's own feed, or those of an archive's members. */
    static List<Feed> of(Resource file) {
        try {
            return TextFile.of(file).stream().map(Feed::read).toList();
        } catch (SalException damaged) {
            Feed feed = new Feed(new TextFile(file.name(), "", false));
            feed.refuse(0, String.valueOf(damaged.getMessage()));
            return List.of(feed);
        }
    }

    private static Feed read(TextFile text) {
        Feed feed = new Feed(text);
        String content = text.text().stripLeading();
        if (content.startsWith("{")
                || Pattern.compile("\\[\\s*[{\"\\]]").matcher(content).lookingAt()) {
            JsonFeed.read(text.text(), feed);
        } else if (content.startsWith("<")) {
            feed.refuse(1, "it is XML or HTML; SAL reads STIX 2 and MISP as JSON, and plain lists");
        } else {
            PlainList.read(text.text(), feed);
        }
        return feed;
    }

    /** Nothing of a broken file counts, since nobody could tell which part had. */
    void refuse(int line, String why) {
        indicators.clear();
        fault = why;
        faultLine = line;
    }

    void passOver(String cause, String place) {
        firstPlaces.putIfAbsent(cause, Words.shorten(place, 160));
        passedOver.merge(cause, 1L, Long::sum);
    }

    /** Takes an indicator if {@code reading} makes sense of its text. */
    void add(
            String text,
            Function<String, @Nullable Observable> reading,
            int port,
            long until,
            Indicator.Context context,
            String place) {
        String written = Observable.refang(text);
        Observable what = reading.apply(written);
        if (what == null) {
            passOver("not understood", place);
        } else if (what.key() instanceof org.sal.modules.common.detection.Network network
                && (network.length() == 0 || written.matches("0\\.0\\.0\\.0(/.*)?|127\\..*|::1?"))) {
            passOver("naming every host", place);
        } else {
            indicators.add(new Indicator(what, written, port, until, context));
        }
    }

    /** Such as {@code 2 revoked, as at line 7}; empty if nothing was passed over. */
    String omissions() {
        return firstPlaces.entrySet().stream()
                .map(first -> Words.number(requireNonNull(passedOver.get(first.getKey()))) + " " + first.getKey()
                        + " (first " + first.getValue() + ")")
                .collect(Collectors.joining("; "));
    }

    Entry entry() {
        String omitted = firstPlaces.isEmpty() ? "" : "; passed over " + omissions();
        String problem = fault != null
                ? fault
                : indicators.isEmpty()
                        ? "it has no address, network, domain, URL, hash or e-mail address to match" + omitted
                        : null;
        return new Entry(
                name, file, format, file, faultLine, Words.count(indicators.size(), "indicator") + omitted, problem);
    }
}
