package org.sal.formats.environment;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What was understood of one file.
 *
 * @param kind null if the file was skipped
 * @param counts such as {@code hosts} to 12
 */
public record FileSummary(String file, @Nullable String kind, Map<String, Long> counts, List<String> warnings) {
    static FileSummary skipped(String file, String reason) {
        return new FileSummary(file, null, Map.of(), List.of(file + " is skipped: " + reason));
    }
}
