package org.sal.cli;

import java.net.URISyntaxException;
import java.nio.file.Path;
import org.sal.engine.modules.ModuleJars;
import org.sal.engine.modules.ModuleRegistry;

/** What is installed beside this program. */
final class Installation {
    private Installation() {}

    static ModuleRegistry modules() {
        try {
            Path jar = Path.of(Installation.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return new ModuleRegistry(ModuleJars.inFolder(jar.resolveSibling("modules")));
        } catch (URISyntaxException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
