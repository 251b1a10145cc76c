package org.sal.modules.common.detection;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Fields;
import org.sal.api.Value;

/** A batch's columns, each decoded once, for one thread. */
public final class Columns {
    private static final List<String> HOST_FIELDS =
            List.of(Fields.TARGET_NAME, Fields.TARGET_ADDRESS, Fields.SOURCE_NAME, Fields.SOURCE_ADDRESS);

    private final Batch batch;
    private final Map<String, Column> decoded = new HashMap<>();
    private long @Nullable [] times;

    public Columns(Batch batch) {
        this.batch = batch;
    }

    public Set<String> names() {
        return batch.fields();
    }

    public int size() {
        return batch.size();
    }

    public Column get(String field) {
        return decoded.computeIfAbsent(field, batch::column);
    }

    /** Quicker than {@link Column#at} where most rows are asked for. */
    public @Nullable Value at(String field, int row) {
        if (!names().contains(field)) {
            return null;
        }
        Column column = get(field);
        int id = column.ids()[row];
        return id == Column.ABSENT ? null : column.value(id);
    }

    public long[] timesOf(int[] rows) {
        long[] all = times == null ? batch.times() : times;
        times = all;
        return Arrays.stream(rows).mapToLong(row -> all[row]).toArray();
    }

    /** The hosts that some events are about. */
    public Set<String> hostsOf(int[] rows) {
        Set<String> hosts = new HashSet<>();
        for (int row : rows) {
            for (String field : HOST_FIELDS) {
                Value host = at(field, row);
                if (host != null) {
                    hosts.add(host.text());
                    break;
                }
            }
        }
        return hosts;
    }
}
