package org.sal.web.inputs;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.sal.engine.ingest.Inputs;
import org.sal.formats.Conventions;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What holds for all inputs.
 *
 * @param silence after how long without an event a source is silent
 * @param reserve the free space on the disk below which no input is taken
 * @param patterns the path of a pattern file
 */
public record InputSettings(
        @DefaultValue("15m") Duration silence,
        @DefaultValue("256m") String reserve,
        @Nullable String dateOrder,
        @Nullable String encoding,
        @Nullable String fields,
        @Nullable String patterns) {
    /** Reads the pattern file anew. */
    public Conventions conventions() {
        return Conventions.NONE.with(dateOrder, encoding, fields, patterns == null ? null : Inputs.patterns(patterns));
    }
}
