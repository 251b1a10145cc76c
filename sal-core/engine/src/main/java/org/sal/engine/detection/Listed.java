package org.sal.engine.detection;

import org.jspecify.annotations.Nullable;
import org.sal.api.Finding;

/**
 * A rule, filter, mapping or feed, as its module lists it.
 *
 * @param file inside an archive, the archive's name, a slash and the path
 * @param problem why it cannot be used
 */
public record Listed(
        String id,
        String title,
        String kind,
        String file,
        long line,
        String about,
        @Nullable String problem) {
    static Listed of(Finding entry, ShelfKind shelf) {
        String problem = detail(entry, "problem");
        return new Listed(
                detail(entry, shelf.idDetail),
                entry.title(),
                detail(entry, "kind"),
                detail(entry, "file"),
                Long.parseLong(detail(entry, "line")),
                detail(entry, "about"),
                problem.isEmpty() ? null : problem);
    }

    /** Empty if the finding has none of that name. */
    static String detail(Finding finding, String name) {
        return finding.details().get(name) instanceof Finding.Single single
                ? single.value().text()
                : "";
    }

    /** The name of the file that was uploaded. */
    public String upload() {
        return file.split("/", 2)[0];
    }

    /** Such as {@code rules.yml:7: 'condition' is missing}. */
    public String complaint() {
        return file + (line == 0 ? "" : ":" + line) + ": " + problem;
    }
}
