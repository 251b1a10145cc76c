package org.sal.modules.intel;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.sal.api.Severity;
import org.sal.api.Times;
import org.sal.api.Words;

/** Reads a list with an indicator on each line: bare, with a comment, as a hosts file, or as a table. */
final class PlainList {
    private static final Pattern COMMENT = Pattern.compile("(?s)(#|//|;|!).*");
    private static final Pattern WITH_PORT = Pattern.compile("(?:\\[([0-9a-fA-F:.]+)]|([^:/\\s]+)):([0-9]{1,5})");
    private static final Pattern BLOCKED_NAME =
            Pattern.compile("(?:0\\.0\\.0\\.0|127\\.0\\.0\\.1|::1?)\\s+([^\\s#]+).*|\\|\\|([^^]+)\\^.*");
    private static final Pattern GENERAL_COLUMN = Pattern.compile("(indicators?|iocs?|observables?)(value)?|value");
    private static final Pattern TYPED_COLUMN = Pattern.compile(
            "(src|dst|dest)?ip(v[46])?(addr|address)?|address|cidr|network|domain(name)?|host(name)?|fqdn|url|uri|(file)?hash|(md5|sha1|sha256|sha512)(hash)?|email");
    private static final int LINES_SAMPLED = 50;

    private final Feed feed;
    private final Indicator.Context context;
    private final char separator;
    private List<Integer> columns = List.of();
    private int toIds = -1;

    private PlainList(Feed feed, char separator) {
        this.feed = feed;
        this.separator = separator;
        context = new Indicator.Context(feed.name, "", Severity.HIGH);
    }

    static void read(String text, Feed feed) {
        PlainList list = new PlainList(feed, separatorOf(text));
        int number = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            list.readLine(lines.next(), ++number);
        }
    }

    /** One that most lines have. A URL may hold any, so a list of nothing but URLs must show it more than once. */
    private static char separatorOf(String text) {
        List<String> lines = text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !COMMENT.matcher(line).matches())
                .limit(LINES_SAMPLED)
                .toList();
        int least = lines.size() == 1 && lines.get(0).contains("/") ? 2 : lines.size() / 2 + 1;
        return (char) "\t,;|"
                .chars()
                .filter(mark -> lines.stream()
                                .filter(line -> line.split("\\s#", 2)[0].indexOf(mark, 2) > 0)
                                .count()
                        >= least)
                .findFirst()
                .orElse('\t');
    }

    private void readLine(String whole, int number) {
        String line = whole.strip();
        boolean comment = COMMENT.matcher(line).matches() && line.charAt(0) != separator;
        // Several public feeds put their header in a comment.
        List<String> cells = cellsOf(comment ? line.substring(1) : whole);
        if (cells.stream().allMatch(String::isEmpty)
                || ((!comment || cells.size() > 2) && takeHeader(cells))
                || comment) {
            return;
        }
        String place = "line " + number + ", '" + Words.shorten(line, 60) + "'";
        Matcher blocked = BLOCKED_NAME.matcher(line);
        if (blocked.matches()) {
            add(Objects.requireNonNullElse(blocked.group(1), blocked.group(2)), place);
        } else if (toIds >= 0
                && toIds < cells.size()
                && Set.of("0", "false").contains(cells.get(toIds).toLowerCase(Locale.ROOT))) {
            feed.passOver("not meant for detection", place);
        } else if (columns.isEmpty()) {
            add(
                    cells.stream()
                            .map(cell -> cell.split("\\s", 2)[0])
                            .filter(PlainList::isIndicator)
                            .findFirst()
                            .orElse(line),
                    place);
        } else {
            List<String> given = columns.stream()
                    .filter(column -> column < cells.size())
                    .map(cells::get)
                    .filter(cell -> !cell.isEmpty())
                    .toList();
            (given.isEmpty() ? List.of(line) : given).forEach(cell -> add(cell, place));
        }
    }

    private boolean takeHeader(List<String> cells) {
        if (cells.stream().anyMatch(cell -> cell.contains(".") || cell.contains(":") || cell.length() >= 32)) {
            return false;
        }
        List<String> names = cells.stream()
                .map(cell -> cell.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", ""))
                .toList();
        for (Pattern kind : List.of(GENERAL_COLUMN, TYPED_COLUMN)) {
            List<Integer> found = IntStream.range(0, names.size())
                    .filter(column -> kind.matcher(names.get(column)).matches())
                    .boxed()
                    .toList();
            if (!found.isEmpty() && (feed.indicators.isEmpty() || found.equals(columns))) {
                columns = found;
                toIds = names.indexOf("toids");
                return true;
            }
        }
        return false;
    }

    private List<String> cellsOf(String line) {
        List<String> cells = new ArrayList<>();
        boolean quoted = false;
        for (int from = 0, at = 0; at <= line.length(); at++) {
            if (at == line.length() || (!quoted && line.charAt(at) == separator)) {
                String cell = line.substring(from, at)
                        .replace('\u00A0', ' ')
                        .replace("\u200B", "")
                        .strip();
                boolean inQuotes = cell.length() > 1
                        && (cell.charAt(0) == '"' || cell.charAt(0) == '\'')
                        && cell.endsWith(cell.substring(0, 1));
                cells.add(
                        inQuotes
                                ? cell.substring(1, cell.length() - 1)
                                        .replace("\"\"", "\"")
                                        .strip()
                                : cell);
                from = at + 1;
            } else if (line.charAt(at) == '"') {
                quoted = !quoted;
            }
        }
        return cells;
    }

    private static boolean isIndicator(String text) {
        String plain = Observable.refang(text);
        Matcher endpoint = WITH_PORT.matcher(plain);
        return Observable.guess(
                        endpoint.matches() ? Objects.requireNonNullElse(endpoint.group(1), endpoint.group(2)) : plain)
                != null;
    }

    private void add(String text, String place) {
        add(text, feed, context, place);
    }

    /** Takes text of any kind, which may be a host with a port. */
    static void add(String text, Feed feed, Indicator.Context context, String place) {
        Matcher endpoint = WITH_PORT.matcher(Observable.refang(text));
        boolean hasPort = endpoint.matches();
        feed.add(
                hasPort ? Objects.requireNonNullElse(endpoint.group(1), endpoint.group(2)) : text,
                Observable::guess,
                hasPort ? Integer.parseInt(endpoint.group(3)) : Indicator.ANY_PORT,
                Times.UNLIMITED,
                context,
                place);
    }
}
