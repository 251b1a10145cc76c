package org.sal.api;

import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.Supplier;

/** All that a running module can reach. */
public interface Context {
    /** The user's setting of a declared parameter, or its default. */
    <T> T get(Parameter<T> parameter);

    /** The fields that at least one event has. */
    SortedSet<String> fields();

    /** The aggregates by their first times, and then in an order that depends only on their keys. Modules of one job that ask for the same grouping share them. */
    List<Aggregate> aggregates(Grouping grouping);

    /** The events. Only for a module that reads {@link AnalysisModule.Reads#EVENTS}. */
    Snapshot events();

    /** The standard field to which the reader of a flat log moves a name such as {@code src_ip} or {@code user}. */
    Optional<String> standardField(String name);

    Pool pool();

    /**
     * The job's one value of a class of your own, which the first module to ask makes. It must not depend on which module
     * that is, and must not change. Others wait meanwhile, so the maker must not ask for one from another thread.
     */
    <T> T shared(Class<T> type, Supplier<? extends T> maker);

    /**
     * A value of a class of your own that depends only on this module's settings. A server that runs the module again and again
     * makes it once. Jobs may use it at the same time.
     */
    <T> T prepared(Class<T> type, Supplier<? extends T> maker);

    Compute compute();

    /** Reports progress, and ends the job if it was cancelled. Call it in any long loop of your own. */
    void progress(long done, long total);
}
