package org.sal.cli;

import org.sal.engine.modules.ModuleJars;
import org.sal.engine.modules.ModuleRegistry;
import java.nio.file.Path;
import java.net.URISyntaxException;

/** What is installed beside this program. */
final class Installation {
    private Installation() {}

    static ModuleRegistry modules() {
        try {
            Path jar = Path.of(Installation.class.getProtectionDomain().getCodeSource().getLocation().toURI());
            return new ModuleRegistry(ModuleJars.inFolder(jar.resolveSibling("modules")));
        } catch (URISyntaxException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
