package org.sal.web.detection;

import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.sal.engine.detection.Detection;
import org.sal.engine.detection.ShelfKind;
import org.sal.storage.folder.DataFolder;
import org.sal.web.api.Problems;
import org.sal.web.security.Audit;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/rules")
final class RuleRoutes extends ShelfRoutes {
    record RuleSwitch(@Nullable List<String> ids, @Nullable Boolean enabled) {}

    RuleRoutes(Detection detection, DataFolder store) {
        super(detection.shelf(ShelfKind.RULES), store);
    }

    @Operation(summary = "Enable or disable single rules by their ids")
    @PatchMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void enableRules(@RequestBody RuleSwitch wish) {
        if (wish.ids == null || wish.enabled == null) {
            throw new UsageException("give 'ids' and 'enabled'.");
        }
        Audit.note((wish.enabled ? "enable " : "disable ") + wish.ids);
        shelf.enableRules(
                wish.ids.stream().map(id -> Problems.required("ids", id)).toList(), wish.enabled);
    }
}
