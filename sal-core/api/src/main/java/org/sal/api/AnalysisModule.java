package org.sal.api;

import java.util.List;
import java.util.Optional;
import org.sal.api.environment.Environment;

/**
 * A function from events, settings and the information pool to findings.
 *
 * <p>A JAR names its modules in {@code META-INF/services/org.sal.api.AnalysisModule}, and gives {@link #API_VERSION}
 * as {@code Sal-Api-Version} in its manifest. One instance serves every job, so keep no state in it.
 *
 * <p>The result must not depend on the order of events, on threads or on the clock: break ties by values, and add up
 * integers, not doubles.
 */
public interface AnalysisModule {
    int API_VERSION = 1;

    /** What a module needs to see. */
    enum Reads {
        /** Only {@link Context#aggregates}, which are few and merge across parts of the data. */
        AGGREGATES,
        /** The events themselves as well. */
        EVENTS
    }

    /** Lower-case letters, digits and hyphens. */
    String id();

    /** One sentence that says what it finds. */
    String description();

    Reads reads();

    /**
     * Whether it gives {@link DerivedAlert}s. Such modules run first, and the others see the events with their alerts. As a
     * dependency it runs only if one of its parameters is set.
     */
    default boolean raisesAlerts() {
        return false;
    }

    default List<Parameter<?>> parameters() {
        return List.of();
    }

    /** The ids of the modules whose results it takes from the pool. They run first; a cycle is refused. */
    default List<String> dependencies() {
        return List.of();
    }

    /**
     * What the user must supply before this can run, as the end of the sentence "it needs ...". If it was asked for, the
     * job is refused; if another module depends on it, it is left out.
     */
    default Optional<String> lacks(Environment environment) {
        return Optional.empty();
    }

    Result run(Context context);
}
