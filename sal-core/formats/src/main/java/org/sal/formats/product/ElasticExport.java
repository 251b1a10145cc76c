package org.sal.formats.product;

import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.sal.formats.RecordParser;
import org.sal.formats.event.Draft;
import org.sal.formats.event.Renaming;

/** A hit of an Elasticsearch or OpenSearch search, as the API, Kibana and elasticdump write it. */
final class ElasticExport {
    private static final String SOURCE = "_source.";
    private static final String PREFIX = "elasticsearch.";
    private static final Pattern BULK_ACTION = Pattern.compile("(index|create)\\._(index|id|type)");

    private final Draft draft;
    private final Renaming outOfHit;

    ElasticExport(Mapper to) {
        draft = to.draft;
        outOfHit =
                new Renaming(draft, name -> name.startsWith(SOURCE) ? name.substring(SOURCE.length()) : PREFIX + name);
    }

    boolean recognises() {
        // A hit starts with its index, its id or its source.
        String first = draft.size() == 0 ? "" : draft.cell(0).name();
        return (first.startsWith("_") && holdsSource()) || (draft.size() <= 3 && isBulkAction());
    }

    private boolean holdsSource() {
        for (int i = 0; i < draft.size(); i++) {
            if (draft.cell(i).name().startsWith(SOURCE)) {
                return true;
            }
        }
        return false;
    }

    private boolean isBulkAction() {
        return draft.size() > 0
                && IntStream.range(0, draft.size())
                        .allMatch(i -> BULK_ACTION.matcher(draft.cell(i).name()).matches());
    }

    String unwrap(Supplier<String> mapSource) {
        if (!holdsSource()) {
            return RecordParser.NO_EVENT;
        }
        outOfHit.apply();
        return mapSource.get() + " in an Elasticsearch export";
    }
}
