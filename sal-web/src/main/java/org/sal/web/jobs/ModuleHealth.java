package org.sal.web.jobs;

import java.util.Map;
import java.util.TreeMap;
import org.sal.engine.modules.ModuleLibrary;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.stereotype.Component;

/** Always up: a server with a bad module still takes events, and must not be taken out of service for it. */
@Component("modules")
final class ModuleHealth implements HealthIndicator {
    private final ModuleLibrary library;

    ModuleHealth(ModuleLibrary library) {
        this.library = library;
    }

    @Override
    public Health health() {
        Map<String, String> unusable = new TreeMap<>();
        library.list().forEach(module -> unusable.computeIfAbsent(module.id(), id -> module.problem()));
        return Health.up()
                .withDetail("quarantined", library.quarantine().all())
                .withDetail("unusable", unusable)
                .build();
    }
}
