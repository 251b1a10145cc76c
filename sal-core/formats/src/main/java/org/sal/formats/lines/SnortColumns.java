package org.sal.formats.lines;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Names the columns of a Snort CSV row by what their values look like. Of two addresses, the first is the source. */
final class SnortColumns {
    private static final Pattern IP = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|(\\p{XDigit}{4}:){7}\\p{XDigit}{4}");
    private static final Pattern IP_AND_PORT = Pattern.compile("(" + IP.pattern() + "):\\d{1,5}");
    private static final Pattern PORT = Pattern.compile("\\d{0,5}");
    private static final Pattern RULE = Pattern.compile("\\d+:\\d+:\\d+");
    private static final Set<String> PROTOCOLS = Set.of("TCP", "UDP", "ICMP", "IP");
    private static final int MOST_COLUMNS = 64;

    private SnortColumns() {}

    /** None unless the row has both addresses. */
    static List<String> guess(List<String> values) {
        List<String> names = new ArrayList<>(List.of("timestamp"));
        int addresses = 0;
        for (String value : values.subList(1, Math.min(values.size(), MOST_COLUMNS))) {
            String side = addresses == 0 ? "src" : "dst";
            String previous = names.get(names.size() - 1);
            String name = "column_" + (names.size() + 1);
            if (addresses < 2
                    && (IP.matcher(value).matches()
                            || IP_AND_PORT.matcher(value).matches())) {
                name = side + (IP.matcher(value).matches() ? "_addr" : "_ap");
                addresses++;
            } else if (PORT.matcher(value).matches()
                    && (previous.equals("src_addr") || (previous.equals("dst_addr") && names.contains("src_port")))) {
                name = previous.replace("_addr", "_port");
            } else if (RULE.matcher(value).matches() && !names.contains("rule")) {
                name = "rule";
            } else if (PROTOCOLS.contains(value) && !names.contains("proto")) {
                name = "proto";
            } else if ((value.startsWith("\"") || value.contains(" ")) && !names.contains("msg")) {
                name = "msg";
            }
            names.add(name);
        }
        return addresses == 2 ? names : List.of();
    }
}
