package org.sal.api;

import java.util.List;
import java.util.SortedSet;

/** All that a running module can reach. */
public interface Context {
    /** The user's setting of a declared parameter, or its default. */
    <T> T get(Parameter<T> parameter);

    /** The fields that at least one event has. */
    SortedSet<String> fields();

    /** The aggregates, key by key and within a key by time. Modules of one job that ask for the same grouping share them. */
    List<Aggregate> aggregates(Grouping grouping);

    /** The events. Only for a module that reads {@link AnalysisModule.Reads#EVENTS}. */
    Snapshot events();

    Pool pool();

    Compute compute();

    /** Reports progress, and ends the job if it was cancelled. Call it in any long loop of your own. */
    void progress(long done, long total);
}
