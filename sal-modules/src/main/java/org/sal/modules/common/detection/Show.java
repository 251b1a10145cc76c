package org.sal.modules.common.detection;

import java.util.List;
import org.sal.api.Parameter;
import org.sal.api.Result;

/** What a module that runs files lists. */
public enum Show {
    MATCHES,
    CONTENTS,
    PROBLEMS;

    public static final Parameter<Show> PARAMETER = Parameter.choice(
            "show", MATCHES, "Whether to list the matches, all that the files hold, or what cannot be used and why.");

    public Result list(List<Entry> entries, String idDetail) {
        return Result.of(entries.stream()
                .filter(entry -> this == CONTENTS || entry.problem() != null)
                .map(entry -> entry.toFinding(idDetail))
                .toList());
    }
}
