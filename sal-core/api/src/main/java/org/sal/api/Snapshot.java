package org.sal.api;

import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The events as they stood at one moment. Later events never appear in it. */
public interface Snapshot {
    /** In a job, taking a batch from this list ends the job if it was cancelled. */
    List<Batch> batches();

    default long size() {
        return batches().stream().mapToLong(Batch::size).sum();
    }

    /** The fields that at least one event has. */
    default SortedSet<String> fields() {
        SortedSet<String> fields = new TreeSet<>();
        batches().forEach(batch -> fields.addAll(batch.fields()));
        return fields;
    }
}
