package org.sal.modules.intel;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Fields;
import org.sal.api.Key;
import org.sal.api.RowGroups;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.modules.common.detection.Columns;
import org.sal.modules.common.detection.Matches;

/** Matches one batch against the feeds, each distinct value of a field once. */
final class Search {
    /** These tell about the sensor's rule, and not about what it saw. */
    private static final Pattern ABOUT_THE_RULE =
            Pattern.compile("reference|category|signature_id|sigma\\..*|(.*\\.)?(rule|alert\\.metadata)(\\..*)?");

    private static final Pattern HAS_VERSIONS = Pattern.compile("(?i).*(version|user.?agent).*");

    /** Sensors that log a URL as a host and a path. */
    private static final List<List<String>> SPLIT_URLS = List.of(
            List.of("http.hostname", "http.url"),
            List.of("data.http.hostname", "data.http.url"),
            List.of("host", "uri"),
            List.of("url.domain", "url.original"),
            List.of("url.domain", "url.path"),
            List.of("cs-host", "cs-uri"),
            List.of("cs-host", "c-uri"));

    private final Index index;
    private final Batch batch;
    private final Columns columns;
    private final Map<Indicator, IntStream.Builder> rows = new HashMap<>();
    private final Map<Indicator, Set<String>> fields = new HashMap<>();
    private long @Nullable [] times;

    /**
     * An indicator's events in one batch.
     *
     * @param alerts the rows of those that are alerts already
     * @param logs the rows of the others
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Hits(Matches matches, Set<String> fields, int[] alerts, int[] logs) {}

    private Search(Index index, Batch batch) {
        this.index = index;
        this.batch = batch;
        columns = new Columns(batch);
    }

    static Map<Indicator, Hits> of(Batch batch, Index index) {
        Search search = new Search(index, batch);
        batch.fields().stream()
                .filter(field -> !ABOUT_THE_RULE.matcher(field).matches())
                .forEach(search::searchField);
        if (index.has(Observable.Kind.URL)) {
            SPLIT_URLS.stream().filter(batch.fields()::containsAll).forEach(search::searchSplitUrls);
        }
        Map<Indicator, Hits> hits = new HashMap<>();
        search.rows.forEach((indicator, found) -> hits.put(
                indicator,
                search.hitsOf(indicator, found.build().sorted().distinct().toArray())));
        return hits;
    }

    private void searchField(String field) {
        Column column = batch.column(field);
        if (!column.mayHoldWords()) {
            return;
        }
        boolean addresses = !HAS_VERSIONS.matcher(field).matches();
        Map<Integer, Set<Indicator>> inValue = new HashMap<>();
        List<Indicator> found = new ArrayList<>();
        for (int id = 0; id < column.distinctValues(); id++) {
            for (Value item : column.value(id).items()) {
                if (item instanceof Value.Text) {
                    index.search(item.text(), addresses, found);
                }
            }
            if (!found.isEmpty()) {
                inValue.put(id, Set.copyOf(found));
                found.clear();
            }
        }
        int[] ids = inValue.isEmpty() ? new int[0] : column.ids();
        for (int row = 0; row < ids.length; row++) {
            note(inValue.getOrDefault(ids[row], Set.of()), row, field);
        }
    }

    private void searchSplitUrls(List<String> hostAndPath) {
        RowGroups urls = new RowGroups(batch, hostAndPath);
        List<List<Indicator>> inUrl = new ArrayList<>();
        for (int group = 0; group < urls.count(); group++) {
            Key key = urls.key(group);
            Value host = key.get(0);
            Value path = key.get(1);
            inUrl.add(new ArrayList<>(0));
            if (host != null && path != null && path.text().startsWith("/")) {
                index.lookUp(Observable.url(host.text() + path.text()), inUrl.get(group));
            }
        }
        for (int row = 0; row < batch.size(); row++) {
            note(inUrl.get(urls.groupOf(row)), row, hostAndPath.get(1));
        }
    }

    private void note(Collection<Indicator> found, int row, String field) {
        for (Indicator indicator : found) {
            if (hasPort(row, indicator.port())
                    && (indicator.until() == Times.UNLIMITED || timeOf(row) < indicator.until())) {
                rows.computeIfAbsent(indicator, unseen -> IntStream.builder()).add(row);
                fields.computeIfAbsent(indicator, unseen -> new HashSet<>()).add(field);
            }
        }
    }

    private long timeOf(int row) {
        long[] all = times == null ? batch.times() : times;
        times = all;
        return all[row];
    }

    private boolean hasPort(int row, int port) {
        return port == Indicator.ANY_PORT
                || Value.of(port).equals(columns.at(Fields.TARGET_PORT, row))
                || Value.of(port).equals(columns.at(Fields.SOURCE_PORT, row));
    }

    private Hits hitsOf(Indicator indicator, int[] found) {
        IntPredicate isAlert = row -> Value.of(Fields.IDS).equals(columns.at(Fields.EVENT_TYPE, row));
        return new Hits(
                new Matches(found, columns),
                requireNonNull(fields.get(indicator)),
                Arrays.stream(found).filter(isAlert).toArray(),
                Arrays.stream(found).filter(isAlert.negate()).toArray());
    }
}
